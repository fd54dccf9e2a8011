// Usage: node allow.mjs AUTHORIZATION_URL
import { allow } from "./browser.mjs";

await allow(process.argv[2]);
