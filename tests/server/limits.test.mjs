// The server's guards, and its fairness when one student takes too much.
import assert from "node:assert/strict";
import {once} from "node:events";
import {connect} from "node:net";
import {after, before, test} from "node:test";

import {eventually, firstFix, http, Lab, read} from "./harness.mjs";

// The limit is so long that a verdict which waited for an endless loop would never come.
const lab = new Lab({more: "[limits]\ncpu_seconds = 600", words: ["--jobs", "1"], variants: false});
const forEver = "for (volatile int turn = 0;;) turn = 1;";
const endless = `int main() { ${forEver} }\n`;
const stateOf = async (client, ticket) => (await client.ask("GET", `jobs/${ticket}`)).state;

before(() => lab.start());
after(() => lab.stop());

test("it listens on loopback alone", () => {
    const port = Number(lab.port).toString(16).toUpperCase().padStart(4, "0");
    const listening = [...read("/proc/net/tcp").matchAll(new RegExp(`(\\w{8}):${port} \\w{8}:0000 0A`, "g"))];
    assert.deepEqual(listening.map(([, address]) => address), ["0100007F"]);
});

test("another site's name or origin is refused, even with the secret", async () => {
    const status = async (headers) => (await http(lab.port, "/api/learn/course",
        {headers: {Authorization: `Bearer ${lab.student("101").secret}`, ...headers}})).status;
    assert.equal(await status({Origin: `http://127.0.0.1:${lab.port}`}), 200);
    assert.equal(await status({Host: "localhost:9000", Origin: "http://localhost:9000"}), 200);
    for (const Host of ["other.example", "localhost.other.example", "127.0.0.1.other.example:80"])
        assert.equal(await status({Host}), 403, Host);
    for (const Origin of ["http://other.example", "null", "http://127.0.0.1:1"])
        assert.equal(await status({Origin}), 403, Origin);
    const {headers} = await http(lab.port, new URL(lab.linkOf("101")).pathname);
    assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self';/);
    assert.equal(headers["referrer-policy"], "no-referrer");
});

test("what is too large or malformed is refused clearly, and changes nothing", async () => {
    const student = lab.student("101");
    const path = "lessons/byte-count/file";
    const before = await student.ask("GET", path);
    for (const bytes of [200_000, 5_000_000]) {
        const {status, json} = await student.send("PUT", path, {text: "x".repeat(bytes), base: before.revision});
        assert.equal(status, 413);
        assert.match(json.error, /limit is \d+ KiB/);
    }
    for (const body of ["", "{", "[]", '{"text": 1, "base": 2}', "[".repeat(200_000), '{"text": "\\ud800"}'])
        assert.equal((await student.send("PUT", path, body)).status, 400, body.slice(0, 30));
    assert.equal((await student.send("POST", "lessons/byte-count/jobs", {action: "grade"})).status, 400);
    assert.deepEqual(await student.ask("GET", path), before);
});

test("a save that is based on an old revision is refused, unless it repeats the last", async () => {
    const student = lab.student("101");
    const path = "lessons/byte-count/file";
    const {revision: base} = await student.ask("GET", path);
    const text = "// '); DROP TABLE files; -- \0 练习\n";
    await student.ask("PUT", path, {text, base});
    await student.ask("PUT", path, {text, base});
    const {status, json} = await student.send("PUT", path, {text: "from another tab", base});
    assert.deepEqual([status, json.text], [409, text]);
});

test("a flood of requests and idle connections costs only its sender", async () => {
    const idle = Array.from({length: 200}, () => connect(lab.port, "127.0.0.1"));
    await Promise.all(idle.map((socket) => once(socket, "connect")));
    const flooder = lab.student("104");
    const answers = await Promise.all(Array.from({length: 500}, () => flooder.send("GET", "situation")));
    assert.match(answers.find(({status}) => status === 429).json.error, /Too many requests/);
    await lab.student("102").ask("GET", "course");
    for (const socket of idle) socket.destroy();
});

test("an endless loop gives way, and the queue tells each their place", async () => {
    const [looper, next, last] = ["101", "102", "103"].map((id) => lab.student(id));
    await looper.edit("byte-count", `void vector_add(const float*, const float*, float*, int) { ${forEver} }\n`);
    await next.edit("byte-count", firstFix());
    const loop = await looper.submit("byte-count");
    const tickets = [await next.submit("byte-count"), await last.submit("add-bonus")];
    const place = await last.ask("GET", `jobs/${tickets[1]}`);
    assert.deepEqual([place.state, place.ahead], ["waiting", 1]);
    assert.equal((await next.result(tickets[0])).passed, true);
    assert.equal((await last.result(tickets[1])).passed, false);
    assert.equal(await stateOf(looper, loop), "running");

    // A student has one job running, and a few waiting.
    const own = await looper.submit("add-bonus");
    await looper.submit("add-bonus", "run");
    await looper.submit("add-bonus", "trace");
    assert.equal((await looper.send("POST", "lessons/byte-count/jobs", {action: "run"})).status, 429);
    assert.equal(await stateOf(looper, own), "waiting");

    // A newer check of the same lesson ends the older, and anything newer ends a run.
    await looper.ask("DELETE", `jobs/${own}`);
    await looper.edit("byte-count", firstFix());
    assert.equal((await looper.check("byte-count")).passed, true);
    assert.equal((await looper.send("GET", `jobs/${loop}`)).status, 404);
    await looper.edit(".playground", endless);
    const run = await looper.submit(".playground", "run");
    await eventually("the run starts", async () => await stateOf(looper, run) === "running");
    assert.equal((await looper.check("add-bonus")).passed, false);
});

test("a killed server leaves no program running", async () => {
    const family = (pid) =>
        [pid, ...read(`/proc/${pid}/task/${pid}/children`).split(" ").filter(Boolean).flatMap(family)];
    const attempt = (action) => Promise.resolve().then(action).catch(() => null);
    const looper = lab.student("103");
    await looper.edit(".playground", endless);
    await looper.submit(".playground", "run");
    const processes = await eventually("the program starts", () => attempt(() => {
        const all = family(lab.child.pid);
        return all.some((pid) => /clinic-sandbox.*--role\0program/s.test(read(`/proc/${pid}/cmdline`))) && all;
    }));
    await lab.stop("SIGKILL");
    for (const pid of processes)
        await eventually(`${pid} ends`, async () => !await attempt(() => read(`/proc/${pid}/cmdline`)));
});
