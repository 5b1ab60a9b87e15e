import { FINAL, NONE, NOTABLE, SWEEPING } from "../finding.ts";
import type { Table } from "./table.ts";

const ENGINES = "docker podman nerdctl";
const VOLUMES = "deletes volumes and the data in them";

export const containers: Table = {
  family: "containers",
  rows: [
    [ENGINES, "volume rm|remove|prune", FINAL, VOLUMES, "delete"],
    [ENGINES, "system prune --volumes|-a|--all", SWEEPING, "deletes everything that is not running", "delete"],
    [ENGINES, "system|machine reset|rm", SWEEPING, VOLUMES, "delete"],
    [ENGINES, "compose down|rm -v|--volumes", FINAL, VOLUMES, "delete"],
    ["docker-compose podman-compose", "down|rm -v|--volumes", FINAL, VOLUMES, "delete"],
    [ENGINES, "rm -v|--volumes", FINAL, VOLUMES, "delete"],
    [ENGINES, "rm +$OUTPUT|-a|--all -f|--force", SWEEPING, "removes every listed container", "delete"],
    [ENGINES, "container rm +$OUTPUT -f|--force", SWEEPING, "removes every listed container", "delete"],
    [ENGINES, "stop|kill +$OUTPUT|-a|--all", SWEEPING, "stops every listed container"],
    [ENGINES, "rmi +$OUTPUT|-a|--all -f|--force", SWEEPING, "removes every listed image", "delete"],
    ["pm2", "delete|del +all", SWEEPING, "removes every managed process", "delete"],
    [ENGINES, "stack|service|secret|swarm rm|leave", FINAL, "takes a deployment down", "delete"],
    [ENGINES, "system|image|container|builder|network prune", NOTABLE, "deletes unused containers or images", "delete"],
    [ENGINES, "rm|rmi", NONE, "removes a container or image", "delete"],
    [
      "vagrant multipass lxc incus colima limactl",
      "destroy|delete|purge",
      FINAL,
      "deletes a virtual machine",
      "delete",
    ],
    ["virsh", "undefine|vol-delete|vol-wipe|pool-delete", FINAL, "deletes a virtual machine", "delete"],
    ["vboxmanage", "unregistervm --delete", FINAL, "deletes a virtual machine", "delete"],
  ],
};
