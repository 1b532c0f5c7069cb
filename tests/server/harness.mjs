// Starts real servers, and talks to them as the page does. bench/class-server uses this too.
import assert from "node:assert/strict";
import {spawn, spawnSync} from "node:child_process";
import {once} from "node:events";
import {cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {request} from "node:http";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {createInterface} from "node:readline";
import {setTimeout as sleep} from "node:timers/promises";

export {sleep};
export const source = process.env.CLINIC_SOURCE;
export const program = process.env.CLINIC;
export const read = (...path) => readFileSync(join(...path), "utf8");
export const firstLesson = "lessons/01-copies/01-byte-count/vector_add.cu";
export const firstFix = () => read(source, "solutions/01-copies/01-byte-count/vector_add.cu");

const children = new Set();
const folders = [];
process.on("exit", () => {
    for (const child of children) child.kill("SIGKILL");
    for (const folder of folders) rmSync(folder, {recursive: true, force: true, maxRetries: 5});
});

export function scratch() {
    folders.push(mkdtempSync(join(tmpdir(), "clinic-serve-")));
    return folders.at(-1);
}

export function clinic(words, cwd) {
    const {status, stdout, stderr} = spawnSync(program, words, {cwd, encoding: "utf8", timeout: 240_000});
    return {status, said: stdout + stderr};
}

export async function eventually(what, condition) {
    for (const limit = Date.now() + 120_000; Date.now() < limit; await sleep(50)) {
        const value = await condition();
        if (value) return value;
    }
    assert.fail(`waited in vain: ${what}`);
}

export class Server {
    log = "";

    constructor(words, cwd) {
        Object.assign(this, {words, cwd, port: "0"});
    }

    /** A second start uses the first one's port. */
    async start() {
        const child = this.child = spawn(program, ["serve", "--port", this.port, ...this.words], {cwd: this.cwd});
        children.add(child);
        child.stderr.on("data", (text) => this.log += text);
        this.ended = once(child, "close").finally(() => children.delete(child));
        const [line] = await Promise.race([once(createInterface(child.stdout), "line"), this.ended]);
        assert.equal(typeof line, "string", `the server did not start: ${this.log}`);
        this.link = line;
        if (this.port === "0") this.port = new URL(line).port;
        return this;
    }

    async stop(signal = "SIGTERM") {
        this.child.kill(signal);
        return (await this.ended)[0];
    }
}

/** Unlike fetch, this sends any header and leaves the path as it is. */
export function http(port, path, {method = "GET", headers = {}, body} = {}) {
    return new Promise((resolve, reject) => {
        const sent = request({host: "127.0.0.1", port, path, method, headers, agent: false}, async (response) => {
            const bytes = Buffer.concat(await response.toArray());
            const text = bytes.toString();
            const json = response.headers["content-type"] === "application/json" ? JSON.parse(text) : undefined;
            resolve({status: response.statusCode, headers: response.headers, bytes, text, json});
        });
        sent.on("error", reject).end(body);
    });
}

/** The holder of a link. */
export class Client {
    /** Every answer's text. */
    seen = [];

    constructor(link) {
        this.link = link;
        this.port = new URL(link).port;
        [this.door, this.secret] = link.split("/").slice(-2);
    }

    async send(method, path, body) {
        const content = typeof body === "object" ? JSON.stringify(body) : body;
        const response = await http(this.port, `/api/${this.door}/${path}`,
            {method, body: content, headers: {Authorization: `Bearer ${this.secret}`}});
        this.seen?.push(response.text);
        return response;
    }

    async ask(method, path, body) {
        const response = await this.send(method, path, body);
        assert.equal(response.status, 200, `${method} ${path}: ${response.text}`);
        return response.json === undefined ? response.text : response.json;
    }

    async edit(lesson, change, query = "") {
        const {text, revision} = await this.ask("GET", `lessons/${lesson}/file${query}`);
        const body = {text: typeof change === "string" ? change : change(text), base: revision};
        return this.ask("PUT", `lessons/${lesson}/file${query}`, body);
    }

    async submit(lesson, action = "check", more = {}) {
        return (await this.ask("POST", `lessons/${lesson}/jobs`, {action, ...more})).ticket;
    }

    async result(ticket) {
        for (;; await sleep(100)) {
            const job = await this.ask("GET", `jobs/${ticket}`);
            if (job.state === "done") return job.result;
        }
    }

    async check(lesson) {
        return this.result(await this.submit(lesson));
    }

    async run(text, action = "run", more = {}) {
        await this.edit(".playground", text);
        return this.result(await this.submit(".playground", action, more));
    }
}

export function workspace() {
    const folder = join(scratch(), "my work 练习");
    assert.equal(clinic(["init", folder]).status, 0);
    return folder;
}

export const gradebook = `Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5512)
    Points Possible,,,,,20.00
"A, Student",101,,a,Lab 1,
"B, Student",102,,b,Lab 1,
<img src=x onerror=alert(1)>,103,,c,Lab 1,
"D, Student",104,,d,Lab 1,
`;

/** The files of a class with one of our lessons and one from a private pack, which has variants and hidden cases. */
export class Lab extends Server {
    constructor({more = "", roster = gradebook, words = [], variants = true} = {}) {
        super(["--class", "lab.toml", "--roster", "roster.csv", "--data", "data", ...words], scratch());
        cpSync(join(source, "tests/server/pack"), join(this.cwd, "pack"), {recursive: true});
        this.write("roster.csv", roster);
        this.write("lab.toml", `format = 1
title = "Lab 1"
packs = ["pack"]
lessons = ["byte-count", "add-bonus"]
seed = "PRIVATE words"
variants = ${variants}
hints = 1
${more}
`);
    }

    write(name, text) {
        writeFileSync(join(this.cwd, name), text);
    }

    linkOf(id) {
        return read(this.cwd, "data/links.csv").split("\n").find((line) => line.startsWith(`${id},`)).split(",").at(-1);
    }

    student(id) {
        return new Client(this.linkOf(id));
    }

    get teacher() {
        return new Client(this.link);
    }

    /** Gives results.json's students, by id. */
    async grade() {
        const {teacher} = this;
        await teacher.ask("POST", "grading", "");
        let grading;
        do grading = await sleep(200).then(() => teacher.ask("GET", "grading")); while (grading.state === "running");
        assert.equal(grading.state, "done", grading.message);
        const {students} = JSON.parse(read(this.cwd, "data/results/results.json"));
        return Object.fromEntries(students.map((student) => [student.id, student]));
    }
}

export const mendBonus = (text) => text.replace("i <= n", "i < n");
