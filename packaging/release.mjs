// What every channel says about a release, and where its files are.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const root = path.dirname(import.meta.dirname);
export const dist = path.join(root, "dist");

export const program = "gitlab-mcp-server";
export const owner = "gitlab-mcp-go";
export const npmName = `@${owner}/${program}`;
export const registryName = `io.github.${owner}/${program}`;
export const repository = `https://github.com/${owner}/${program}`;
export const description = "GitLab for AI assistants: issues, merge requests, pipelines and the rest of its API";
export const license = "MIT";

// GoReleaser chose the version. npm allows no "+commit" in one.
export const version = JSON.parse(fs.readFileSync(path.join(dist, "metadata.json"))).version.split("+")[0];

// The settings with which a client approves reads apart from writes, and gets each result once.
export const bestSettings = { GITLAB_MCP_TOOL_SURFACE: "split", GITLAB_MCP_RESULT_FORMAT: "text" };

// A target is GoReleaser's, such as "linux-amd64".
export const executable = (target) => (target.startsWith("windows") ? ".exe" : "");
export const binaryName = (target) => `${program}-${target}${executable(target)}`;
export const nodePlatform = (target) => target.split("-")[0].replace("windows", "win32");

export const downloadURL = (file) => `${repository}/releases/download/v${version}/${file}`;
export const sha256 = (file) => createHash("sha256").update(fs.readFileSync(path.join(dist, file))).digest("hex");

export function writeJSON(file, value) {
  fs.writeFileSync(file, JSON.stringify(value, null, 2) + "\n");
}

// stage makes an empty folder for one package, with the licence and a target's binary if one is named.
export function stage(name, target) {
  const folder = path.join(dist, "staging", name);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  fs.copyFileSync(path.join(root, "LICENSE"), path.join(folder, "LICENSE"));
  if (target) {
    const binary = path.join(folder, program + executable(target));
    fs.copyFileSync(path.join(dist, binaryName(target)), binary);
    fs.chmodSync(binary, 0o755);
  }
  return folder;
}
