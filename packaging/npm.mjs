// A launcher, and a package for each platform of which npm installs the one that fits.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import * as release from "./release.mjs";

export const npmTargets = [
  "darwin-amd64", "darwin-arm64", "linux-amd64", "linux-arm64", "windows-amd64", "windows-arm64",
];

function pack(folder, fields) {
  const { version, description, license, repository } = release;
  release.writeJSON(path.join(folder, "package.json"), {
    ...fields, version, description, license,
    repository: { type: "git", url: `git+${repository}.git` },
    publishConfig: { access: "public" },
  });
  const destination = path.join(release.dist, "npm");
  fs.mkdirSync(destination, { recursive: true });
  execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", destination], { cwd: folder });
}

export function packNpm(targets) {
  const optionalDependencies = {};
  for (const target of targets) {
    const os = release.nodePlatform(target);
    const cpu = target.split("-")[1].replace("amd64", "x64");
    const name = `${release.npmName}-${os}-${cpu}`;
    pack(release.stage(`npm-${target}`, target), { name, os: [os], cpu: [cpu], preferUnplugged: true });
    optionalDependencies[name] = release.version;
  }

  const folder = release.stage("npm");
  fs.copyFileSync(path.join(import.meta.dirname, "launcher.cjs"), path.join(folder, "launcher.cjs"));
  fs.copyFileSync(path.join(release.root, "README.md"), path.join(folder, "README.md"));
  pack(folder, {
    name: release.npmName,
    mcpName: release.registryName, // The registry's proof that the package is ours.
    bin: { [release.program]: "launcher.cjs" },
    engines: { node: ">=18" },
    optionalDependencies,
  });
}
