// MCPB bundles, which a desktop client installs with one click.
import { execFileSync } from "node:child_process";
import path from "node:path";

import * as release from "./release.mjs";

// A manifest can name a system but no processor, so each system gets one build.
export const bundleTargets = ["darwin-all", "linux-amd64", "windows-amd64"];

export const bundleName = (target) => `${release.program}-${target}.mcpb`;
export const mcpb = (...args) => execFileSync(path.join(import.meta.dirname, "node_modules/.bin/mcpb"), args);

// Each has a default, or a client would pass on "${user_config.token}" as it stands.
const questions = {
  url: {
    type: "string", title: "GitLab URL", default: "",
    description: "Your instance. Leave it empty for GitLab.com or a stored login.",
  },
  token: {
    type: "string", title: "Access token", default: "", sensitive: true,
    description: "A token with the api scope, or read_api to only read. Leave it empty to use a stored login.",
  },
  read_only: { type: "boolean", title: "Read only", default: false, description: "Remove every action that writes." },
};

function manifest(target) {
  const binary = release.program + release.executable(target);
  return {
    manifest_version: "0.3",
    name: release.program,
    display_name: "GitLab",
    version: release.version,
    description: release.description,
    author: { name: release.owner },
    repository: { type: "git", url: release.repository },
    license: release.license,
    server: {
      type: "binary",
      entry_point: binary,
      mcp_config: {
        command: "${__dirname}/" + binary,
        args: [],
        env: {
          GITLAB_URL: "${user_config.url}",
          GITLAB_TOKEN: "${user_config.token}",
          GITLAB_MCP_READ_ONLY: "${user_config.read_only}",
          ...release.bestSettings,
        },
      },
    },
    user_config: questions,
    compatibility: { platforms: [release.nodePlatform(target)] },
  };
}

export function packBundle(target) {
  const folder = release.stage(`mcpb-${target}`, target);
  release.writeJSON(path.join(folder, "manifest.json"), manifest(target));
  mcpb("pack", folder, path.join(release.dist, bundleName(target)));
}
