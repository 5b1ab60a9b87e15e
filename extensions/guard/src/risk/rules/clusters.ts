import { FINAL, NOTABLE, SWEEPING } from "../finding.ts";
import type { Table } from "./table.ts";

const KUBECTL = "kubectl oc k k3s microk8s";
/** These come back by themselves, or hold nothing. */
const TRANSIENT = "po|pod|pods|pod/*|job|jobs|job/*";

export const clusters: Table = {
  family: "clusters",
  rows: [
    [KUBECTL, `delete !+${TRANSIENT}`, FINAL, "deletes cluster resources", "delete"],
    [KUBECTL, "delete --all|-A|--all-namespaces", SWEEPING, "deletes every resource of a kind", "delete"],
    [KUBECTL, "delete", NOTABLE, "deletes a pod or job", "delete"],
    [KUBECTL, "drain", FINAL, "evicts everything from a node"],
    [KUBECTL, "taint +*:NoExecute", FINAL, "evicts everything from a node"],
    ["k3s-uninstall.sh rke2-uninstall.sh", "", SWEEPING, "removes a cluster with its data", "delete"],
    [KUBECTL, "scale +--replicas=0|0", FINAL, "takes a workload down"],
    [KUBECTL, "replace|apply --force|--prune", FINAL, "deletes resources to replace them", "delete"],
    [KUBECTL, "create clusterrolebinding +*cluster-admin", FINAL, "grants control of the cluster"],
    [KUBECTL, "apply|patch|rollout|scale !+status|history", NOTABLE, "changes the cluster", "publish"],
    ["helm helmfile", "uninstall|delete|del|un|destroy", FINAL, "removes a release", "delete"],
    ["kubeadm talosctl", "reset", SWEEPING, "resets a node", "delete"],
    [
      "eksctl kops argocd flux velero istioctl nomad",
      "... delete|uninstall|purge",
      FINAL,
      "deletes cluster resources",
      "delete",
    ],
    ["kind minikube k3d", "... delete", NOTABLE, "deletes a local cluster", "delete"],
  ],
};
