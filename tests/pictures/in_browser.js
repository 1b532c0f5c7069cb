// Appended to a page. It uses the pictures, and writes down what it sees for browser_test.cpp.
const seen = [];
const note = (name, value) => seen.push(`${name}=${value};`);
const strip = document.querySelector("figure");
const selection = () => strip.querySelector(".selection").textContent;
const press = (key) => strip.querySelector(".drawing").dispatchEvent(new KeyboardEvent("keydown", {key}));

note("at first", selection());
strip.querySelector("[title]").click();
note("clicked", selection());
for (const key of ["ArrowRight", "ArrowDown", "ArrowUp", "End", "ArrowRight"]) {
    press(key);
    note(key, selection());
}
note("selected", strip.querySelectorAll(".selected").length);
note("marks", [...document.querySelectorAll("figure:first-of-type .legend i")].slice(0, 2)
                  .map((cell) => getComputedStyle(cell, "::after").content).join());
note("background", getComputedStyle(document.body).backgroundColor);
note("injected", document.querySelectorAll("img, [onclick]").length);
note("too wide", document.documentElement.scrollWidth > innerWidth);
document.body.textContent = seen.join("\n");
