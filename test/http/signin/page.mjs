// The consent page in Chromium, for a client with a hostile name.
// Usage: node page.mjs SERVER_URL [FOLDER_FOR_SCREENSHOTS]
import assert from "node:assert/strict";

import { launch, serve } from "./browser.mjs";

const [server, screenshots] = process.argv.slice(2);
const markup = `"></bdi><img src=x onerror=alert(1)><script>alert(2)</script>`;
const redirect = `${await serve("Back at the client")}/callback`;

async function authorizationURL(client_name, redirect_uri) {
  const body = JSON.stringify({ client_name, redirect_uris: [redirect_uri] });
  const { client_id } = await (await fetch(`${server}/oauth/register`, { method: "POST", body })).json();
  const pkce = { code_challenge: "x".repeat(43), code_challenge_method: "S256" };
  const query = new URLSearchParams({ response_type: "code", client_id, redirect_uri, state: markup, ...pkce });
  return `${server}/oauth/authorize?${query}`;
}

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 900, height: 640 } });
const screenshot = (of, name) => screenshots && of.screenshot({ path: `${screenshots}/${name}.png`, fullPage: true });
const surprises = [];
page.on("dialog", (dialog) => (surprises.push(dialog.message()), dialog.dismiss()));
page.on("console", (message) => message.text().includes("Content Security") && surprises.push(message.text()));

// The name stays text, and cannot turn the text around.
const hostile = await authorizationURL(`${markup}\u202eGitLab`, redirect);
await page.goto(hostile);
await screenshot(page, "consent");
assert.equal(await page.locator("#client").textContent(), `${markup} GitLab`);
assert.equal(await page.locator("#destination").textContent(), "A program on this computer");
assert.equal(await page.locator("img, script").count(), 0);
assert.deepEqual(surprises, []);

// Both buttons lead back to the client.
for (const [button, parameter] of [["Deny", "error"], ["Allow", "code"]]) {
  await page.goto(hostile);
  await page.getByRole("button", { name: button }).click();
  await page.waitForURL((url) => url.href.startsWith(redirect));
  const answer = new URL(page.url()).searchParams;
  assert.ok(answer.has(parameter), page.url());
  assert.equal(answer.get("state"), markup);
}

// The link to GitLab that one browser's consent gave is of no use in another.
await page.goto(hostile);
const toGitLab = page.waitForRequest((request) => request.url().includes("client_id=application-id"));
await page.getByRole("button", { name: "Allow" }).click();
const other = await browser.newPage({ viewport: { width: 900, height: 320 } });
assert.equal((await other.goto((await toGitLab).url())).status(), 403);
await screenshot(other, "refused");

// No other page can frame it.
await other.goto(await serve(`<iframe src="${hostile}"></iframe>`));
assert.equal(await other.frames()[1].getByRole("button", { name: "Allow" }).count(), 0);

// On a phone, a long name and a long host hide nothing.
const host = `gitlab.example.com.${"a".repeat(60)}.example.net`;
await other.setViewportSize({ width: 360, height: 700 });
await other.emulateMedia({ colorScheme: "dark" });
await other.goto(await authorizationURL("W".repeat(5000), `https://${host}/callback`));
await screenshot(other, "phone");
assert.equal(await other.locator("#destination").textContent(), host);
const overflows = (elements) => elements.some((element) => element.scrollWidth > element.clientWidth);
assert.equal(await other.locator("html, dd").evaluateAll(overflows), false);

await browser.close();
