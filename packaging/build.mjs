// Packages the binaries that GoReleaser left in dist/. An argument such as
// linux-amd64 limits that to one target. It publishes nothing.
import fs from "node:fs";
import path from "node:path";

import { bundleName, bundleTargets, packBundle } from "./bundle.mjs";
import { formula, homebrewTargets } from "./homebrew.mjs";
import { npmTargets, packNpm } from "./npm.mjs";
import { serverJSON } from "./registry.mjs";
import { dist, program, sha256, writeJSON } from "./release.mjs";

const only = process.argv[2];
const chosen = (targets) => targets.filter((target) => !only || target === only);

packNpm(chosen(npmTargets));

chosen(bundleTargets).forEach(packBundle);
const bundles = chosen(bundleTargets).map(bundleName);
fs.appendFileSync(path.join(dist, "checksums.txt"), bundles.map((file) => `${sha256(file)}  ${file}\n`).join(""));

fs.writeFileSync(path.join(dist, `${program}.rb`), formula(chosen(homebrewTargets)));
writeJSON(path.join(dist, "server.json"), serverJSON(bundles));

fs.rmSync(path.join(dist, "staging"), { recursive: true });
