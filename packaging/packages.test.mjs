// Checks the linux-amd64 packages in dist/, away from the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import Ajv from "ajv";
import addFormats from "ajv-formats";

import { bundleName, mcpb } from "./bundle.mjs";
import { binaryName, dist, owner, program, sha256, version } from "./release.mjs";

const target = "linux-amd64";
const home = fs.mkdtempSync(path.join(os.tmpdir(), "packages-"));
after(() => fs.rmSync(home, { recursive: true }));

const away = { cwd: home, env: { HOME: home, PATH: process.env.PATH }, encoding: "utf8" };
const readJSON = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts)));
const request = (method, params) => JSON.stringify({ jsonrpc: "2.0", id: method, method, params }) + "\n";
const initialize = request("initialize", {
  protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" },
});

test("the npm package installs with no network and no script, and runs the demo", async () => {
  const tarball = (platform) => path.join(dist, "npm", `${owner}-${program}${platform}-${version}.tgz`);
  const tarballs = [tarball(""), tarball("-linux-x64")];
  execFileSync("npm", ["install", "--global", "--prefix", home, "--offline", "--ignore-scripts", ...tarballs], away);
  const command = path.join(home, "bin", program);

  assert.match(execFileSync(command, ["call", "--demo", "project.list"], away), /acme\/shop/);
  assert.equal(spawnSync(command, ["no-such-command"], away).status, 2);

  const entry = JSON.parse(spawnSync(command, ["config", "cursor", "--demo"], away).stdout).mcpServers.gitlab;
  assert.match(execFileSync(entry.command, entry.args, { ...away, input: initialize }), /serverInfo/);

  const server = spawn(command, ["--demo"], away);
  server.stdin.write(initialize);
  await once(server.stdout, "data");
  server.kill("SIGTERM");
  assert.deepEqual(await once(server, "exit"), [0, null], "the server itself stops, in good order");
});

test("the bundle passes mcpb's validator, and starts with every question left blank", async () => {
  const folder = path.join(home, "bundle");
  mcpb("unpack", path.join(dist, bundleName(target)), folder);
  mcpb("validate", path.join(folder, "manifest.json"));

  const { command, args, env } = await getMcpConfigForManifest({
    manifest: readJSON(folder, "manifest.json"),
    extensionPath: folder, systemDirs: {}, userConfig: {}, pathSeparator: "/",
  });
  assert.doesNotMatch(JSON.stringify(env), /user_config/);
  const input = initialize + request("tools/list", {});
  const output = execFileSync(command, [...args, "--demo"], { ...away, env: { ...away.env, ...env }, input });
  assert.match(output, /"name":"gitlab_read_action"/);
});

// The registry's own command validates by asking the registry, so this takes the schema from its source.
const registry = "github.com/modelcontextprotocol/registry@v1.8.0";

test("server.json fits the registry's schema", () => {
  const source = JSON.parse(execFileSync("go", ["mod", "download", "-json", registry], { cwd: home })).Dir;
  const schema = readJSON(source, "internal/validators/schemas/2025-12-11.json");
  const validate = addFormats(new Ajv({ strict: false })).compile(schema);
  const server = readJSON(dist, "server.json");
  assert.equal(server.$schema, schema.$id);
  assert.ok(validate(server), JSON.stringify(validate.errors));
  assert.ok(server.packages.some((entry) => entry.fileSha256 === sha256(bundleName(target))));
});

test("the formula has the binary's checksum", () => {
  const formula = fs.readFileSync(path.join(dist, `${program}.rb`), "utf8");
  assert.match(formula, new RegExp(`/${binaryName(target)}"\\s+sha256 "${sha256(binaryName(target))}"`));
});
