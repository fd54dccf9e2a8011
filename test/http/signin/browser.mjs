import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";

import { chromium } from "playwright-core";

export function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

// allow does the user's part of a sign-in, and returns the address at which the browser ends up.
export async function allow(address) {
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.goto(address);
    await page.getByRole("button", { name: "Allow" }).click();
    await page.waitForURL((url) => url.origin !== new URL(address).origin, { waitUntil: "commit" });
    return new URL(page.url());
  } finally {
    await browser.close();
  }
}

// serve returns the origin of a loopback server that answers everything with one page.
export async function serve(html) {
  const server = createServer((_, response) => {
    response.writeHead(200, { "Content-Type": "text/html", Connection: "close" }).end(html);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
