import { FINAL, NOTABLE } from "../finding.ts";
import type { Table } from "./table.ts";

const RELEASES = "publishes a release, which cannot be taken back";

export const publishing: Table = {
  family: "publishing",
  rows: [
    [
      "npm pnpm yarn bun cargo poetry uv hatch flit deno jsr vsce ovsx lerna changeset clawhub",
      "publish",
      FINAL,
      RELEASES,
      "publish",
    ],
    ["yarn dart flutter mix", "npm|pub publish", FINAL, RELEASES, "publish"],
    ["twine", "upload !+testpypi", FINAL, RELEASES, "publish"],
    ["gem nuget", "push", FINAL, RELEASES, "publish"],
    ["dotnet pod", "nuget|trunk push|delete", FINAL, RELEASES, "publish"],
    ["mvn mvnw gradle gradlew", "... deploy|publish|release:perform", FINAL, RELEASES, "publish"],
    ["publish-module publish-script", "", FINAL, RELEASES, "publish"],
    ["npm pnpm yarn cargo gem", "unpublish|deprecate|yank", FINAL, "withdraws a release that others use", "publish"],
    ["npm", "owner|access rm|add|set|grant|revoke", FINAL, "changes who controls a package", "publish"],
    ["gh glab", "repo edit +public|--visibility=public", FINAL, "makes a repository public", "publish"],
    ["gh glab", "release create", NOTABLE, "publishes a release", "publish"],
    ["docker podman helm", "push", NOTABLE, "pushes an image", "publish"],
    ["vercel netlify fly flyctl firebase wrangler serverless cdk", "+deploy|--prod", NOTABLE, "deploys", "publish"],
  ],
};
