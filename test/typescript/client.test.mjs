// The official TypeScript clients, which check what they receive against the
// protocol and against each tool's output schema, drive the built server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Client as Client2 } from "@modelcontextprotocol/client";
import { StdioClientTransport as Stdio2 } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as Stdio1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const command = fileURLToPath(new URL("../../bin/gitlab-mcp-server", import.meta.url));
const project_id = "acme/shop";

const clients = [
  { label: "1.x on 2025-11-25", Client: Client1, Stdio: Stdio1, elicit: ElicitRequestSchema },
  {
    label: "2.x on 2026-07-28", Client: Client2, Stdio: Stdio2, elicit: "elicitation/create",
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  },
];

const getIssue = (issue_iid) => ({ action: "issue.get", params: { project_id, issue_iid } });

async function call(client, name, args) {
  const result = await client.callTool({ name, arguments: args });
  assert.ok(!result.isError, result.content[0]?.text);
  return result;
}

for (const { label, Client, Stdio, elicit, versionNegotiation } of clients) {
  async function connect(t, surface, ...flags) {
    const options = { capabilities: { elicitation: { form: {} } }, versionNegotiation };
    const client = new Client({ name: "typescript-test", version: "1" }, options);
    const args = ["--demo", "--tier=ultimate", "--log-level=error", `--tool-surface=${surface}`, ...flags];
    await client.connect(new Stdio({ command, args }));
    t.after(() => client.close());
    return client;
  }

  test(`${label}: lists, finds and executes`, async (t) => {
    const client = await connect(t, "dynamic");
    const { tools } = await client.listTools();
    assert.deepEqual(tools.map((tool) => tool.name), ["gitlab_find_action", "gitlab_execute_action"]);

    const found = await call(client, "gitlab_find_action", { query: "create an issue" });
    const hit = found.structuredContent.results.find((result) => result.id === "issue.create");
    assert.ok(hit, found.content[0].text);
    const { contents } = await client.readResource({ uri: hit.schema_uri });
    assert.equal(JSON.parse(contents[0].text).call.tool, "gitlab_execute_action");

    const title = "Opened from TypeScript";
    const created = await call(client, "gitlab_execute_action", { action: hit.id, params: { project_id, title } });
    const read = await call(client, "gitlab_execute_action", getIssue(created.structuredContent.iid));
    assert.equal(read.structuredContent.title, title);
    assert.match(read.content[0].text, new RegExp(title));

    const missing = await client.callTool({ name: "gitlab_execute_action", arguments: getIssue(9999) });
    assert.equal(missing.isError, true);
  });

  test(`${label}: confirms a deletion on the meta surface`, async (t) => {
    const client = await connect(t, "meta");
    assert.equal((await client.listTools()).tools.length, 51);
    let asked = 0;
    client.setRequestHandler(elicit, async () => (asked++, { action: "accept", content: {} }));
    const params = { project_id, branch_name: "scratch" };
    await call(client, "gitlab_branch", { action: "create", params: { ...params, ref: "main" } });
    await call(client, "gitlab_branch", { action: "delete", params });
    assert.equal(asked, 1);
    const gone = await client.callTool({ name: "gitlab_branch", arguments: { action: "get", params } });
    assert.equal(gone.isError, true);
  });

  for (const format of ["text", "json"]) {
    test(`${label}: reads on the split surface as ${format} alone`, async (t) => {
      const client = await connect(t, "split", `--result-format=${format}`);
      assert.equal((await client.listTools()).tools.length, 3);
      const { content, structuredContent } = await call(client, "gitlab_read_action", getIssue(1));
      assert.deepEqual([content.length, structuredContent?.iid], format === "text" ? [1, undefined] : [0, 1]);
    });
  }

  test(`${label}: takes the individual surface`, async (t) => {
    const client = await connect(t, "individual");
    assert.ok((await client.listTools()).tools.length >= 1088);
    const { structuredContent } = await call(client, "gitlab_project_get", { project_id });
    assert.equal(structuredContent.path_with_namespace, project_id);
  });
}
