import { readFileSync } from "node:fs";
import { compile } from "dixel";

console.log(Buffer.from(compile(readFileSync("shader.ll", "utf8")).container).toString("hex"));
