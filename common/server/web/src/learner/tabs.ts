// A row of tabs and their panels, with the usual keys.
import {attempt, button, element} from "../dom";

export class Tabs<Name extends string> {
    readonly list = element("div", {role: "tablist"});
    readonly panels = element("div", {class: "panels"});
    private readonly tabs = new Map<Name, {tab: HTMLElement; panel: HTMLElement}>();

    constructor(className: string, private readonly onShow: (name: Name) => unknown) {
        this.list.classList.add(className);
        this.panels.classList.add(className);
        this.list.addEventListener("keydown", (event) => {
            const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
            if (step === undefined) return;
            const tabs = [...this.list.children] as HTMLElement[];
            const next = tabs.at((tabs.indexOf(event.target as HTMLElement) + step) % tabs.length);
            next?.focus();
            next?.click();
        });
    }

    /** Gives the panel. The first tab is the one shown. */
    add(name: Name, label: string): HTMLElement {
        const tab = button(label, () => this.show(name),
            {role: "tab", id: `tab-${name}`, "aria-controls": `panel-${name}`});
        const panel = element("section",
            {role: "tabpanel", id: `panel-${name}`, "aria-labelledby": tab.id, tabindex: "0"});
        this.tabs.set(name, {tab, panel});
        this.list.append(tab);
        this.panels.append(panel);
        this.choose([...this.tabs.keys()][0] ?? name);
        return panel;
    }

    show(name: Name): void {
        if (!this.tabs.has(name)) return;
        this.choose(name);
        attempt(() => this.onShow(name));
    }

    private choose(chosen: Name): void {
        for (const [name, {tab, panel}] of this.tabs) {
            tab.ariaSelected = String(name === chosen);
            tab.tabIndex = name === chosen ? 0 : -1;
            panel.hidden = name !== chosen;
        }
    }
}
