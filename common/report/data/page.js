// Selecting a cell, by mouse or keyboard, shows its meaning and its source line. The pictures need no script.
"use strict";
function enliven(figure) {
    const drawing = figure.querySelector(".drawing");
    const cells = [...figure.querySelectorAll(".drawing [title]")];
    if (cells.length === 0) return;
    let selected = cells[0];

    const select = (cell) => {
        selected.classList.remove("selected");
        selected = cell;
        cell.classList.add("selected");
        const line = figure.querySelector(".lines").children[cell.dataset.line];
        figure.querySelector(".selection").replaceChildren(cell.title, line ? line.cloneNode(true) : "");
    };

    // The nearest cell in the next line up (-1) or down (1).
    const across = (direction) => {
        const from = selected.getBoundingClientRect();
        const distance = (cell) => {
            const to = cell.getBoundingClientRect();
            const gap = direction > 0 ? to.top - from.bottom : from.top - to.bottom;
            return gap < 0 ? Infinity : 100 * gap + Math.abs(to.left - from.left);
        };
        return cells.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best), selected);
    };

    const moves = {
        ArrowLeft: () => cells[cells.indexOf(selected) - 1],
        ArrowRight: () => cells[cells.indexOf(selected) + 1],
        ArrowUp: () => across(-1),
        ArrowDown: () => across(1),
        Home: () => cells[0],
        End: () => cells[cells.length - 1],
    };
    drawing.addEventListener("keydown", (event) => {
        if (!moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        select(moves[event.key]() ?? selected);
        selected.scrollIntoView({block: "nearest", inline: "nearest"});
    });
    drawing.addEventListener("click", (event) => select(event.target.closest("[title]") ?? selected));

    const faults = [".overrun", ".conflict", ".late", ".unwritten"];
    select(faults.map((fault) => drawing.querySelector(fault + "[title]")).find(Boolean) ?? cells[0]);
}

// The page of `clinic serve` calls this again for each result.
function enlivenFigures(root) {
    root.querySelectorAll("figure").forEach(enliven);
}
enlivenFigures(document);
