// deploy/nginx.conf in a real nginx, with only its paths and ports changed.
import assert from "node:assert/strict";
import {execFileSync, spawn} from "node:child_process";
import {once} from "node:events";
import {chmodSync} from "node:fs";
import {request} from "node:https";
import {createServer} from "node:net";
import {join} from "node:path";
import {test} from "node:test";

import {eventually, Lab, read, source} from "./harness.mjs";

const name = "lab.example.edu";

async function freePort() {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const {port} = probe.address();
    await once(probe.close(), "close");
    return String(port);
}

test("a class works over TLS, and no secret reaches nginx's logs", async (context) => {
    const port = await freePort();
    const origin = `https://${name}:${port}`;
    const lab = new Lab({words: ["--url", origin]});
    lab.port = await freePort();
    await lab.start();
    context.after(() => lab.stop());

    const here = (file) => join(lab.cwd, file);
    // Started by root, nginx keeps large bodies here as another user.
    chmodSync(lab.cwd, 0o711);
    execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${name}`, "-addext",
        `subjectAltName=DNS:${name}`, "-keyout", here("key"), "-out", here("certificate")], {stdio: "ignore"});
    const site = read(source, "deploy/nginx.conf").replace("listen 443", `listen 127.0.0.1:${port}`)
        .replace(":8470", `:${lab.port}`).replace(/\/etc\/ssl\/certs\/.*;/, `${here("certificate")};`)
        .replace(/\/etc\/ssl\/private\/.*;/, `${here("key")};`);
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${here(use)};`);
    lab.write("nginx.conf", `daemon off; pid ${here("pid")}; error_log ${here("log")} info; events {}
        http { access_log ${here("log")}; ${folders.join(" ")} ${site} }`);
    const nginx = spawn(process.env.CLINIC_NGINX, ["-e", here("log"), "-c", here("nginx.conf")], {stdio: "inherit"});
    context.after(() => nginx.kill());

    const secret = lab.student("101").secret;
    const send = (method, path, body, Origin = origin) => new Promise((resolve, reject) => {
        const headers = {Host: `${name}:${port}`, Origin, Authorization: `Bearer ${secret}`};
        request({host: "127.0.0.1", port, servername: name, ca: read(here("certificate")), method, path, headers,
            agent: false}, async (response) =>
            resolve({status: response.statusCode, text: Buffer.concat(await response.toArray()).toString()}))
            .on("error", reject).end(JSON.stringify(body));
    });
    assert.equal(lab.linkOf("101"), `${origin}/learn/${secret}`);
    const first = await eventually("nginx starts", () => send("GET", `/learn/${secret}`).catch(() => null));
    assert.equal(first.status, 200);
    const file = "/api/learn/lessons/byte-count/file";
    const {revision: base} = JSON.parse((await send("GET", file)).text);
    assert.equal((await send("PUT", file, {text: "x", base}, "https://other.example")).status, 403);
    assert.match((await send("PUT", file, {text: "x".repeat(2_000_000), base})).text, /limit is 512 KiB/);
    assert.equal((await send("PUT", file, {text: "x".repeat(100_000), base})).status, 200);

    await lab.stop();
    assert.equal((await send("GET", `/learn/${secret}`)).status, 502);
    assert.match(read(here("log")), /start worker process/);
    assert.ok(!read(here("log")).includes(secret));
});
