// Takes the manual's pictures of the server's pages, for docs/pictures/regenerate. The class is simulated.
import {writeFileSync} from "node:fs";
import {join} from "node:path";

import {launch, press, sees, visit} from "./browser.mjs";
import {Client, firstFix, read, scratch, Server, workspace} from "./harness.mjs";

const browser = await launch();
const photograph = (page, name) => page.screenshot({path: join(process.argv[2], `serve-${name}.png`)});

const alone = await new Server([], workspace()).start();
const page = await visit(browser, `${alone.link}#lesson/byte-count`);
await sees(page, ".status", "Not yet");
await page.getByRole("tab", {name: "Result"}).press("Space");
await page.locator("main").focus();
await photograph(page, "lesson");
await page.getByRole("link", {name: "Playground"}).click();
await sees(page, ".toolbar", "playground.cu");
await press(page, "Step through");
await press(page, "Next step");
await press(page, "Next step");
await page.locator('.array [data-index="5"]').first().click();
await photograph(page, "steps");
await alone.stop();

const home = scratch();
const lessons = ["byte-count", "float-size", "missing-guard", "grid-rounding"];
const names = Array.from({length: 12}, (_, index) => `s${index},Student ${index + 1}\n`);
writeFileSync(join(home, "lab1.toml"), `format = 1\ntitle = "Lab 1"\nlessons = ${JSON.stringify(lessons)}\n`);
writeFileSync(join(home, "roster.csv"), `id,name\n${names.join("")}`);
const lab = await new Server(["--class", "lab1.toml", "--roster", "roster.csv", "--data", "lab1"], home).start();
const students = read(home, "lab1/links.csv").match(/http\S+/g).map((link) => new Client(link));
for (const [index, student] of students.slice(0, -1).entries()) {
    const attempt = async (lesson, times) => {
        await student.ask("POST", `lessons/${lesson}/open`);
        for (let time = 0; time < times; ++time) await student.edit(lesson, (text) => `${text}\n`)
            .then(() => student.check(lesson));
    };
    await attempt(lessons[0], index === 4 ? 6 : index % 3);
    if (index % 4 === 0) await student.ask("POST", `lessons/${lessons[0]}/hint`);
    if (index === 4) continue;
    await student.edit(lessons[0], firstFix()).then(() => student.check(lessons[0]));
    await attempt(lessons[1 + index % 3], 1 + index % 2);
}
await students[7].ask("PUT", "help", {note: "Why is it wrong when the output is right?"});
const teacher = await visit(browser, lab.link, {viewport: {width: 1280, height: 640}});
await sees(teacher, ".need", "Student 8");
await photograph(teacher, "board");
await lab.stop();
await browser.close();
