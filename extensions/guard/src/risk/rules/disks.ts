import { FINAL, RUINOUS } from "../finding.ts";
import type { Table } from "./table.ts";

const WIPES = "wipes a disk or partition";
const REPARTITIONS = "changes a disk's partitions";

export const disks: Table = {
  family: "disks",
  rows: [
    ["mkfs newfs mke2fs mkswap mkdosfs mkntfs blkdiscard nwipe", "+/dev/*|$*", RUINOUS, WIPES, "delete"],
    ["wipefs", "-a|--all|-o|--offset !-n|--no-act", RUINOUS, WIPES, "delete"],
    ["badblocks", "-w", RUINOUS, WIPES, "delete"],
    ["hdparm", "+--security-erase*|--trim-sector*", RUINOUS, WIPES, "delete"],
    ["nvme", "format|sanitize|delete-ns", RUINOUS, WIPES, "delete"],
    ["cryptsetup", "luksFormat|erase|luksErase|luksKillSlot|luksRemoveKey", RUINOUS, WIPES, "delete"],
    ["sgdisk", "-Z|-z|-o|-d|-n|--zap-all|--zap|--clear|--delete|--new", FINAL, REPARTITIONS, "delete"],
    ["fdisk gdisk cfdisk sfdisk", "+/dev/* !-l|--list|-d|--dump|-s|-J", FINAL, REPARTITIONS, "delete"],
    ["parted", "+mklabel|mktable|mkpart|rm|resizepart", FINAL, REPARTITIONS, "delete"],
    ["diskutil", "+erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat|delete*", RUINOUS, WIPES, "delete"],
    ["lvremove vgremove pvremove pvcreate lvreduce", "", FINAL, "removes or shrinks a volume", "delete"],
    ["lvm", "??remove|lvreduce", FINAL, "removes or shrinks a volume", "delete"],
    ["mdadm", "--zero-superblock|--create|--remove|--fail|--stop", FINAL, "rewrites a disk array", "delete"],
    ["zfs zpool", "destroy|rollback|labelclear !-n", FINAL, "destroys a dataset", "delete"],
    ["btrfs", "subvolume|device delete|remove", FINAL, "destroys a volume", "delete"],
    ["format", "+*:|*:\\", RUINOUS, WIPES, "delete"],
    ["format-volume clear-disk", "", RUINOUS, WIPES, "delete"],
    [
      "diskpart initialize-disk remove-partition resize-partition remove-virtualdisk remove-storagepool",
      "",
      FINAL,
      REPARTITIONS,
      "delete",
    ],
    ["cipher", "+/w*", FINAL, "wipes a disk's free space"],
  ],
};
