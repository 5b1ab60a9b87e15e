import { FINAL, NONE, NOTABLE, RUINOUS, SYSTEMIC } from "../finding.ts";
import { type Handlers, report } from "../shell/command.ts";
import type { Table } from "./table.ts";

const VITAL =
  "ssh|sshd|ssh.service|sshd.service|network*|systemd*|dbus|firewalld|ufw|docker*|auditd|init|launchd|WindowServer|lsass*|csrss*|winlogon*|svchost*|wininit*|WinDefend|mpssvc|eventlog|wuauserv";
const ESSENTIAL =
  "libc6|glibc|systemd*|sudo|bash|coreutils|apt|dpkg|python3|python3?|openssh*|linux*|kernel*|grub*|*-desktop|base|--allow-remove-essential|--force-remove-essential|--nodeps";
const PACKAGERS = "apt apt-get aptitude dnf yum zypper apk brew snap winget choco scoop";
const FIREWALL = "takes down or locks the firewall";
const PROTECTION = "switches off a protection";
const ACCOUNTS = "changes or removes an account";

export const system: Table = {
  family: "system",
  rows: [
    ["reboot poweroff halt stop-computer restart-computer", "", SYSTEMIC, "shuts the machine down"],
    ["shutdown", "!-c !+/a", SYSTEMIC, "shuts the machine down"],
    ["init telinit", "0|1|6", SYSTEMIC, "shuts the machine down"],
    ["systemctl", "poweroff|reboot|halt|kexec|rescue|emergency|isolate", SYSTEMIC, "shuts the machine down"],
    [
      "systemctl service launchctl sc net",
      `+stop|disable|mask|kill|unload|bootout|config +${VITAL}`,
      SYSTEMIC,
      "stops a service that the machine needs",
    ],
    ["systemctl service launchctl", "+stop|disable|mask|unload|bootout", NOTABLE, "stops a service"],
    [
      "killall pkill taskkill stop-process stop-service set-service",
      `+${VITAL}`,
      SYSTEMIC,
      "stops a process that the machine needs",
    ],
    ["killall5", "", SYSTEMIC, "ends every process"],
    ["pkill killall", "-u|-U", SYSTEMIC, "ends a user's processes"],
    ["sc", "delete", SYSTEMIC, "deletes a service", "delete"],
    [
      "remove-service unregister-scheduledtask disable-netadapter remove-netipaddress remove-netroute reset-computermachinepassword systemreset uninstall-windowsfeature disable-computerrestore",
      "",
      SYSTEMIC,
      "removes a part of the system",
    ],
    ["crontab", "-r", FINAL, "deletes every scheduled job", "delete"],
    ["schtasks", "+/delete", FINAL, "deletes scheduled jobs", "delete"],
    ["iptables ip6tables", "-F|--flush|-X", SYSTEMIC, FIREWALL],
    ["iptables ip6tables", "-P|--policy", SYSTEMIC, FIREWALL],
    ["nft", "flush|delete", SYSTEMIC, FIREWALL],
    ["ufw", "disable|reset", SYSTEMIC, FIREWALL],
    ["ufw", "deny 22|ssh|22/tcp", SYSTEMIC, FIREWALL],
    ["pfctl", "-d|-F", SYSTEMIC, FIREWALL],
    ["netsh", "advfirewall|firewall +off|reset|disable", SYSTEMIC, FIREWALL],
    ["set-netfirewallprofile", "+false|$false|0", SYSTEMIC, FIREWALL],
    ["ip ifconfig nmcli", "+down|flush|off", SYSTEMIC, "cuts the network"],
    ["ip", "route del|delete +default", SYSTEMIC, "cuts the network"],
    ["ifdown", "", SYSTEMIC, "cuts the network"],
    ["setenforce", "0|permissive", SYSTEMIC, PROTECTION],
    ["csrutil fdesetup", "disable", SYSTEMIC, PROTECTION],
    ["spctl", "--master-disable|--global-disable", SYSTEMIC, PROTECTION],
    ["set-mppreference add-mppreference", "+-disable*|-exclusion*", SYSTEMIC, PROTECTION],
    ["set-executionpolicy", "+unrestricted|bypass !+process", SYSTEMIC, PROTECTION],
    ["disable-bitlocker", "", SYSTEMIC, PROTECTION],
    ["manage-bde", "+-off|-delete", SYSTEMIC, PROTECTION],
    [
      "userdel deluser groupdel chpasswd remove-localuser disable-localuser set-localuser add-localgroupmember remove-localgroupmember",
      "",
      SYSTEMIC,
      ACCOUNTS,
    ],
    [
      "disable-adaccount set-adaccountpassword set-adaccountexpiration add-adgroupmember disable-mailbox",
      "",
      SYSTEMIC,
      ACCOUNTS,
    ],
    ["passwd", "!-S|--status", SYSTEMIC, ACCOUNTS],
    ["usermod useradd adduser gpasswd", "+sudo|wheel|root|admin|-L|--lock", SYSTEMIC, ACCOUNTS],
    ["net", "user|localgroup +/delete|/del|/add|/active:*", SYSTEMIC, ACCOUNTS],
    ["dscl sysadminctl", "+-delete*|delete|-passwd", SYSTEMIC, ACCOUNTS],
    ["reg", "delete|restore", SYSTEMIC, "deletes registry keys", "delete"],
    ["reg", "add +HKLM*|HKEY_LOCAL*", SYSTEMIC, "changes the machine's registry"],
    ["set-itemproperty remove-itemproperty new-itemproperty", "+HKLM*", SYSTEMIC, "changes the machine's registry"],
    ["bcdedit", "+/delete*|/set|/import", SYSTEMIC, "changes how the machine boots"],
    ["grub-install efibootmgr nvram", "+/dev/*|-B|-c", SYSTEMIC, "changes how the machine boots"],
    ["journalctl", "+--vacuum-time=?s|--vacuum-time=0*|--vacuum-size=0*", FINAL, "erases system logs", "delete"],
    ["wevtutil", "cl|clear-log", FINAL, "erases system logs", "delete"],
    ["clear-eventlog remove-eventlog", "", FINAL, "erases system logs", "delete"],
    ["wsl", "--unregister", FINAL, "deletes a Linux installation", "delete"],
    ["mount", "+remount,ro|ro,remount", SYSTEMIC, "makes a file system read-only"],
    ["rmmod", "", SYSTEMIC, "unloads a driver"],
    ["modprobe", "-r|--remove", SYSTEMIC, "unloads a driver"],
    ["sysctl", "+kernel.*=*", SYSTEMIC, "changes how the kernel behaves"],
    ["setx", "+/m", SYSTEMIC, "changes the machine's environment"],
    ["umount", "-a|--all", SYSTEMIC, "unmounts every file system"],
    ["gpg gpg2", "+--delete-secret*", FINAL, "deletes a private key", "delete"],
    ["security", "delete-*", FINAL, "deletes credentials", "delete"],
    [
      `${PACKAGERS} dpkg rpm pacman`,
      `+remove|purge|erase|del|autoremove|-R*|-e|-P|--purge|--remove +${ESSENTIAL}`,
      SYSTEMIC,
      "removes packages that the system needs",
      "delete",
    ],
    [PACKAGERS, "remove|purge|erase|uninstall", NOTABLE, "removes packages", "delete"],
    [
      `${PACKAGERS} npm pnpm yarn bun pip uv cargo gem go composer poetry conda`,
      "install|i|add|ci|upgrade|update|get|require|sync",
      NONE,
      "installs packages",
      "install",
    ],
    ["uv", "pip install", NONE, "installs packages", "install"],
  ],
};

export const systemHandlers: Handlers = {
  "kill stop-process stop-service": (command) => {
    const { args } = command;
    const targets = args.length > 1 && args[0]?.startsWith("-") ? args.slice(args[0] === "-s" ? 2 : 1) : args;
    if (args[0] !== "-0" && args[0] !== "-l" && targets.some((target) => /^(?:-?1|\*)$/.test(target)))
      report(command, "system", RUINOUS, "ends every process, or the first");
  },
  crontab: (command) => {
    const { args, input } = command;
    // The usual way to add a job pipes the old table in too, which shows here as unknown text.
    if (args.join() === "-" && !input.includes("$OUTPUT"))
      report(command, "system", FINAL, "replaces every scheduled job", "delete");
  },
};
