// The official client signs in with nothing but the server's URL, and works on when GitLab's tokens expire.
// Usage: node client.mjs MCP_URL URL_THAT_EXPIRES_TOKENS
import assert from "node:assert/strict";

import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";

import { allow, serve } from "./browser.mjs";

const [url, expireTokens] = process.argv.slice(2);
const redirectUrl = `${await serve("Signed in")}/callback`;
const saved = {};
const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: "TypeScript client", redirect_uris: [redirectUrl] },
  clientInformation: () => saved.client,
  saveClientInformation: (client) => void (saved.client = client),
  tokens: () => saved.tokens,
  saveTokens: (tokens) => void (saved.tokens = tokens),
  codeVerifier: () => saved.verifier,
  saveCodeVerifier: (verifier) => void (saved.verifier = verifier),
  discoveryState: () => saved.discovery,
  saveDiscoveryState: (discovery) => void (saved.discovery = discovery),
  redirectToAuthorization: (address) => void (saved.address = address),
};
const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
const newClient = (options) => new Client({ name: "typescript-test", version: "1" }, options);

const first = newTransport();
await assert.rejects(newClient().connect(first), UnauthorizedError);
await first.finishAuth((await allow(saved.address.href)).searchParams);

for (const options of [{}, { versionNegotiation: { mode: { pin: "2026-07-28" } } }]) {
  const client = newClient(options);
  await client.connect(newTransport());
  await client.listTools();
  const whoAmI = async () => {
    const result = await client.callTool({ name: "gitlab_execute_action", arguments: { action: "user.current" } });
    assert.match(JSON.stringify(result), /"username":"ana"/);
  };
  await whoAmI();
  await whoAmI();
  const before = saved.tokens.access_token;
  await fetch(expireTokens);
  await whoAmI();
  await whoAmI();
  assert.notEqual(saved.tokens.access_token, before);
  await client.close();
}
