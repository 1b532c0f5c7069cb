// No student can reach another's work, a hidden test, a solution or the board. What must stay unseen says PRIVATE.
import assert from "node:assert/strict";
import {readdirSync, statSync} from "node:fs";
import {join} from "node:path";
import {after, before, test} from "node:test";

import {Client, firstFix, http, Lab, mendBonus, read, source} from "./harness.mjs";

const lab = new Lab();
const isRefused = ({status}) => [401, 403, 404].includes(status);
let student, classmate, ticket;

before(async () => {
    await lab.start();
    [student, classmate] = [lab.student("101"), lab.student("102")];
    await classmate.edit("add-bonus", (text) => `// PRIVATE: a classmate's work\n${mendBonus(text)}`);
    assert.equal((await classmate.result(ticket = await classmate.submit("add-bonus"))).passed, true);
    await lab.grade();
});
after(() => lab.stop());

test("a link opens only with its whole secret, and only its own door", async () => {
    const other = student.secret.replace(/.$/, (last) => last === "0" ? "1" : "0");
    assert.equal((await http(lab.port, `/learn/${student.secret}`)).status, 200);
    assert.equal((await http(lab.port, `/teach/${lab.teacher.secret}`)).status, 200);
    for (const path of ["/", "/learn/", `/learn/${other}`, `/learn/${student.secret.slice(0, -1)}`, "/learn/101",
        `/teach/${student.secret}`, `/learn/${lab.teacher.secret}`, "/api/learn/course", "/api/teach/board"]) {
        assert.ok(isRefused(await http(lab.port, path)), path);
    }
});

test("a student's secret is refused at each of the teacher's addresses", async () => {
    const routes = [...read(source, "common/server/src/class/teacher_routes.cpp").matchAll(/\{"([A-Z]+)", "(.*?)"/g)];
    assert.ok(routes.length >= 13);
    const pretender = new Client(student.link.replace("/learn/", "/teach/"));
    for (const [, method, path] of routes) {
        const body = method === "GET" ? undefined : {id: "102", minutes: 5, due: 1};
        const query = "?id=102&lesson=add-bonus&number=1";
        assert.equal((await pretender.send(method, path + query, body)).status, 401, path);
        assert.equal((await student.send(method, path + query, body)).status, 404, path);
    }
    assert.match((await lab.teacher.ask("GET", "work?id=102&lesson=add-bonus")).text, /PRIVATE/);
});

test("naming a classmate changes nothing, and their ticket is unknown", async () => {
    const own = await student.ask("GET", "lessons/add-bonus/file");
    assert.deepEqual(await student.ask("GET", "lessons/add-bonus/file?id=102&student=102&who=102"), own);
    assert.equal((await student.result(await student.submit("add-bonus", "check", {student: "102"}))).passed, false);
    assert.equal((await student.send("GET", `jobs/${ticket}`)).status, 404);
    assert.equal((await classmate.send("GET", `jobs/${ticket}`)).status, 200);
});

test("no address leads to a solution, another lesson or a file", async () => {
    const hidden = join(lab.cwd, "pack/lessons/01-lab/01-add-bonus/hidden.cpp");
    for (const path of ["lessons/add-bonus/solution", "lessons/byte-count/solution", "lessons/float-size/file",
        "lessons/../../links.csv/file", `lessons/${hidden}/file`, "manual/learning/getting-started",
        "manual/findings/../../solutions/01-copies/01-byte-count/README", "manual/findings/%2e%2e%2fgrading"]) {
        assert.equal((await student.send("GET", path)).status, 404, path);
    }
    for (const path of ["/assets/../workbook/README.md", "/assets/%2e%2e/playground.cu", "/data/links.csv"])
        assert.equal((await http(lab.port, path)).status, 404, path);
    assert.match(await student.ask("GET", "manual/findings/race"), /<h1/);
});

test("a program can neither include nor read the class's files, nor call the server", async () => {
    const files = [
        ...["pack/lessons/01-lab/01-add-bonus/hidden.cpp", "pack/solutions/01-lab/01-add-bonus/bonus.cu", "lab.toml",
            "data/links.csv", "data/class.sqlite", "data/submissions/102/add-bonus/bonus.cu"]
            .map((name) => join(lab.cwd, name)),
        join(source, "solutions/01-copies/01-byte-count/vector_add.cu"),
        `/proc/${lab.child.pid}/cwd/lab.toml`,
    ];
    for (const file of files) assert.ok(statSync(file).size > 0, file);
    const included = await student.run(`#include "${files[1]}"\n`);
    assert.equal(included.outcome, "compile-error");
    const tried = await student.run(`#include <arpa/inet.h>
#include <cstdio>
#include <initializer_list>
int main() {
    for (const char* name : {${[...files, "lab.toml", "../lab.toml"].map((name) => JSON.stringify(name))}})
        std::puts(std::fopen(name, "r") ? name : "closed");
    sockaddr_in server{AF_INET, htons(${lab.port}), {htonl(INADDR_LOOPBACK)}};
    std::puts(connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&server, sizeof server) == 0 ? "open" : "closed");
}`);
    assert.equal(tried.output, "closed\n".repeat(files.length + 3));
});

test("hidden cases count for the mark, and never show while working", async () => {
    await student.edit("add-bonus", (text) => mendBonus(text).replace("(n + 127) / 128", "1"));
    const result = await student.check("add-bonus");
    assert.deepEqual([result.passed, result.tests.length], [true, 1]);
    const marks = await lab.grade();
    assert.deepEqual([marks["101"].score, marks["102"].score], [0, 10]);
});

test("a classmate's right answer fails, since it is of another variant", async () => {
    const copier = lab.student("103");
    await copier.edit("add-bonus", (await classmate.ask("GET", "lessons/add-bonus/file")).text);
    assert.equal((await copier.check("add-bonus")).passed, false);
});

test("nothing private was in any answer to the student", async () => {
    for (const lesson of ["byte-count", "add-bonus"]) {
        await student.ask("POST", `lessons/${lesson}/open`);
        await student.ask("POST", `lessons/${lesson}/hint`);
        assert.equal((await student.ask("POST", `lessons/${lesson}/hint`)).length, 1);
    }
    await student.ask("GET", "course");
    const seen = student.seen.join("\n");
    assert.match(seen, /Look at the guard/);
    for (const text of ["PRIVATE", "B, Student", classmate.secret, JSON.stringify(firstFix()).slice(1, -1)])
        assert.ok(!seen.includes(text), text);
});

test("secrets are in links.csv alone, and nobody else can read the data", async () => {
    const data = join(lab.cwd, "data");
    const below = (folder) => readdirSync(folder, {withFileTypes: true})
        .flatMap((entry) => entry.isDirectory() ? below(join(folder, entry.name)) : [join(folder, entry.name)]);
    const holding = (secret) => below(data).filter((file) => read(file).includes(secret));
    assert.deepEqual(holding(student.secret), [join(data, "links.csv")]);
    assert.deepEqual(holding(lab.teacher.secret), []);
    assert.doesNotMatch(lab.log, /[0-9a-f]{32}/);
    for (const name of ["", ...readdirSync(data)]) assert.equal(statSync(join(data, name)).mode & 0o077, 0, name);
});

test("the teacher can end all their earlier links", async () => {
    const fresh = new Client(await lab.teacher.ask("POST", "own-link"));
    assert.equal((await lab.teacher.send("GET", "board")).status, 401);
    assert.equal((await fresh.send("GET", "board")).status, 200);
});
