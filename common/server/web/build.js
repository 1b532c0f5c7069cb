// Bundles the page into dist/. CMake runs this in a copy of this folder, with the report's assets in report/.
import {build} from "esbuild";
import {copyFileSync, cpSync, readFileSync, writeFileSync} from "node:fs";

const {metafile} = await build({
    entryPoints: {page: "src/main.ts"},
    outdir: "dist",
    bundle: true,
    minify: true,
    target: "es2022",
    charset: "utf8",
    metafile: true,
    logLevel: "warning",
});
cpSync("static", "dist", {recursive: true});
copyFileSync("report/page.js", "dist/figures.js");

// The bundled libraries' licences ask to travel with them.
const packages = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const notice = (folder) => `${folder.replace("node_modules/", "")}\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`;
writeFileSync("dist/licences.txt", [...new Set(packages)].map(notice).join("\n\n"));
