// Simulated students against one class's server, on loopback. `run` in this folder starts it.
import assert from "node:assert/strict";
import {readdirSync, writeFileSync} from "node:fs";
import {availableParallelism} from "node:os";
import {join} from "node:path";

import {Client, clinic, read, Server, scratch, sleep, source} from "../tests/harness.mjs";

const seconds = Number(process.argv[2] ?? 120);
const enrolled = 1200;
const present = 120;
const clock = () => performance.now() / 1000;

// The first lesson of each of the first six chapters.
const folders = (parent) => readdirSync(parent).filter((name) => /^\d/.test(name)).sort();
const places = folders(join(source, "lessons")).slice(0, 6)
    .map((chapter) => join(chapter, folders(join(source, "lessons", chapter))[0]));
const lessons = places.map((place) => {
    const [, file] = /^file = "(.*)"/m.exec(read(source, "lessons", place, "lesson.toml"));
    return {id: place.replace(/.*\/\d+-/, ""), bug: read(source, "lessons", place, file),
        fix: read(source, "solutions", place, file)};
});

const home = scratch();
writeFileSync(join(home, "lab.toml"), `format = 1\nlessons = ${JSON.stringify(lessons.map(({id}) => id))}\n`);
const rows = Array.from({length: enrolled}, (_, number) => `s${number},Student ${number}\n`);
writeFileSync(join(home, "roster.csv"), `id,name\n${rows.join("")}`);
const server = await new Server(["--class", "lab.toml", "--roster", "roster.csv", "--data", "data"], home).start();
const students = read(home, "data/links.csv").trim().split("\n").slice(1)
    .map((line) => Object.assign(new Client(line.split(",")[2]), {seen: null}));
const teacher = Object.assign(new Client(server.link), {seen: null});

let edits = 0;
/** Saves a text that the server has never seen, checks it, and asks for the verdict as often as the page does. */
async function timedCheck(student) {
    const turn = ++edits;
    const {id, bug, fix} = lessons[turn % lessons.length];
    const isFix = Math.floor(turn / lessons.length) % 2 === 0;
    const start = clock();
    await student.edit(id, `${isFix ? fix : bug}\nint edit_${turn};\n`);
    const ticket = await student.submit(id);
    for (let poll = 0; ; ++poll) {
        const job = await student.ask("GET", `jobs/${ticket}`);
        if (job.state === "done") {
            assert.equal(job.result.passed, isFix, JSON.stringify(job.result));
            return clock() - start;
        }
        await sleep(Math.min(80 + 10 * poll, 500) + Math.min(50 * (job.ahead ?? 0), 1500));
    }
}

function report(label, times) {
    const at = (share) => `${times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(2)} s`;
    const status = read(`/proc/${server.child.pid}/status`);
    const peak = Math.round(/VmHWM:\s*(\d+)/.exec(status)[1] / 1024);
    console.log(`${label}: ${times.length} answers, median ${at(0.5)}, 95% ${at(0.95)}, longest ${at(1)}; ` +
        `server's peak ${peak} MiB`);
}

/** Each minute every student checks at a random moment and saves six times. The teacher watches the board. */
async function steady(label) {
    const moments = (perMinute) => Array.from({length: Math.ceil(seconds / 60) * perMinute},
        (_, turn) => (turn + Math.random()) * 60 / perMinute).filter((moment) => moment < seconds);
    const at = (perMinute, action) => moments(perMinute).map((moment) => sleep(1000 * moment).then(action));
    const inLab = students.slice(0, present);
    const background = [
        ...at(10, () => teacher.ask("GET", "board")),
        ...inLab.flatMap((student) => at(6, async () => {
            await student.ask("GET", "situation");
            await student.send("PUT", "lessons/.playground/file", {
                text: `${lessons[0].bug}// ${Math.random()}\n`,
                base: (await student.ask("GET", "lessons/.playground/file")).revision,
            });
        })),
    ];
    const checks = inLab.map(async (student) => {
        const times = [];
        const start = clock();
        for (const moment of moments(1)) {
            await sleep(Math.max(0, 1000 * (start + moment - clock())));
            times.push(await timedCheck(student));
        }
        return times;
    });
    report(label, (await Promise.all(checks)).flat());
    await Promise.all(background);
}

async function wholeRoster() {
    const times = [];
    for (const student of students) {
        const start = clock();
        const {id, bug} = lessons[0];
        for (const lesson of lessons) await student.ask("POST", `lessons/${lesson.id}/open`);
        await student.edit(lessons[1].id, `${bug}// ${"x".repeat(20_000)}\n`);
        if (students.indexOf(student) >= present) await student.result(await student.submit(id));
        times.push(clock() - start);
    }
    await teacher.ask("GET", "board");
    return times;
}

console.log(`${clinic(["--version"]).said.trim()}, ${availableParallelism()} cores, a roster of ${enrolled}`);
const parts = process.argv.length > 3 ? process.argv.slice(3) : ["steady", "burst", "roster"];
if (parts.includes("steady")) await steady(`${present} students, a check a minute each`);
if (parts.includes("burst")) {
    report(`${present} checks at once`, await Promise.all(students.slice(0, present).map(timedCheck)));
}
if (parts.includes("roster")) report(`all ${enrolled} open every lesson and save`, await wholeRoster());
await server.stop();
