// The server.json of the MCP Registry.
import * as release from "./release.mjs";

const environmentVariables = [
  { name: "GITLAB_URL", description: "Your instance, unless it is GitLab.com or has a stored login" },
  { name: "GITLAB_TOKEN", description: "An api or read_api token, unless a login is stored", isSecret: true },
  ...Object.entries(release.bestSettings).map(([name, value]) => ({ name, default: value })),
];

export function serverJSON(bundles) {
  const transport = { type: "stdio" };
  return {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: release.registryName,
    title: "GitLab",
    description: release.description,
    version: release.version,
    repository: { url: release.repository, source: "github" },
    packages: [
      { registryType: "npm", identifier: release.npmName, version: release.version, transport, environmentVariables },
      ...bundles.map((file) => (
        { registryType: "mcpb", identifier: release.downloadURL(file), fileSha256: release.sha256(file), transport }
      )),
    ],
  };
}
