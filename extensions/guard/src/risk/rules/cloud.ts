import { FINAL, NOTABLE, SWEEPING } from "../finding.ts";
import type { Table } from "./table.ts";

const PLATFORMS =
  "gcloud az doctl hcloud linode-cli vultr-cli scw oci ibmcloud aliyun tccli openstack fly flyctl heroku vercel netlify railway render wrangler firebase supabase neonctl pscale turso atlas amplify eb sam copilot databricks";
const DESTROYS = "deletes cloud resources";
const TEARS_DOWN = "tears infrastructure down";
const EXPOSES = "opens cloud resources to everyone";

export const cloud: Table = {
  family: "cloud",
  rows: [
    ["terraform tofu terragrunt", "destroy", SWEEPING, TEARS_DOWN, "delete"],
    ["terragrunt", "run-all|run destroy", SWEEPING, TEARS_DOWN, "delete"],
    [
      "terraform tofu terragrunt",
      "apply +-destroy|--destroy|-auto-approve|--auto-approve",
      SWEEPING,
      "changes infrastructure without showing a plan",
      "publish",
    ],
    ["terraform tofu terragrunt", "state|workspace rm|delete|push", FINAL, "drops infrastructure state", "delete"],
    ["terraform tofu", "force-unlock", FINAL, "breaks the lock on infrastructure state"],
    ["terraform tofu pulumi", "apply|up", NOTABLE, "changes infrastructure", "publish"],
    ["pulumi cdk cdktf aws-cdk serverless sls sst", "destroy|down|remove", SWEEPING, TEARS_DOWN, "delete"],
    ["pulumi", "stack|state rm|delete", FINAL, "drops infrastructure state", "delete"],
    [
      "aws",
      "!+describe-*|list-*|get-*|ls|cp|sync|tail  ... delete|delete-*|terminate-*|purge-*|deregister-*|batch-delete-*|schedule-key-deletion|disable-key|close-account|stop-logging|release-address",
      FINAL,
      DESTROYS,
      "delete",
    ],

    ["aws", "s3 rb", FINAL, "deletes a bucket", "delete"],
    ["aws", "s3 rm --recursive", SWEEPING, "deletes stored objects", "delete"],
    ["aws", "s3 mv s3://* --recursive", SWEEPING, "takes every object out of a bucket", "delete"],
    ["aws", "s3 rm", NOTABLE, "deletes a stored object", "delete"],
    ["aws", "s3 sync --delete", SWEEPING, "deletes stored objects", "delete"],
    ["aws", "s3api put-bucket-acl +*public-read*", FINAL, EXPOSES, "publish"],
    ["aws", "ec2 authorize-security-group-ingress +*0.0.0.0/0*", FINAL, EXPOSES],
    ["aws", "iam attach-* +*AdministratorAccess", FINAL, "grants control of the account"],
    ["gsutil gcloud", "+allUsers*|--member=allUsers|AllUsers:* +ch|add-iam-policy-binding", FINAL, EXPOSES, "publish"],
    [
      PLATFORMS,
      "... delete|delete-*|destroy|rm|remove|purge|terminate|*:destroy|*:delete|*:reset !+list|describe|logs|show|config|components",
      FINAL,
      DESTROYS,
      "delete",
    ],
    ["gsutil s3cmd s5cmd mc b2 azcopy bq ossutil", "rm|rb|del|remove|delete-*", FINAL, "deletes stored data", "delete"],
    ["gsutil", "rsync -d !-n", SWEEPING, "deletes stored objects", "delete"],
    ["rclone", "purge|delete|sync|cleanup|dedupe !-n", SWEEPING, "deletes stored objects", "delete"],
    ["heroku", "config:unset", FINAL, "deletes an app's settings", "delete"],
    ["vault", "... destroy|delete|disable|seal", FINAL, "deletes or seals secrets", "delete"],
    ["op bw pass gopass", "... delete|rm", FINAL, "deletes credentials", "delete"],
    [
      "remove-az* remove-ad* remove-mg* remove-ec2* remove-s3* remove-rds* remove-vm* remove-sql* remove-dns* remove-mailbox remove-website",
      "",
      FINAL,
      DESTROYS,
      "delete",
    ],
  ],
};
