#!/usr/bin/env node
// Starts the binary that npm installed for this platform.
"use strict";
const { spawn } = require("node:child_process");
const { isatty } = require("node:tty");
const { name } = require("./package.json");

const platformPackage = `${name}-${process.platform}-${process.arch}`;
const suffix = process.platform === "win32" ? ".exe" : "";

function fail(message) {
  console.error(`gitlab-mcp-server: ${message}`);
  process.exit(1);
}

function binary() {
  try {
    return require.resolve(`${platformPackage}/gitlab-mcp-server${suffix}`);
  } catch {
    fail(`${platformPackage} is missing. This platform has no build, or npm left out optional dependencies.`);
  }
}

const server = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
server.on("error", (error) => fail(error.message));

// A terminal sends Ctrl-C to the server too, which takes a second one as "stop at once".
const inTerminal = isatty(0) || isatty(2);
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    if (signal !== "SIGINT" || !inTerminal) server.kill(signal);
  });
}

server.on("exit", (code, signal) => {
  if (!signal) process.exit(code);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
