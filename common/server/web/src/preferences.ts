// The language and the theme, which this browser remembers.
import {button, element} from "./dom";
import {language, words} from "./words";

export function applyPreferences(): void {
    document.documentElement.lang = language;
    document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
}

function switchTheme(): void {
    const systems = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    if ((localStorage.getItem("theme") ?? systems) === systems) {
        localStorage.setItem("theme", systems === "dark" ? "light" : "dark");
    } else {
        localStorage.removeItem("theme");
    }
    applyPreferences();
}

export function switchLanguage(): void {
    localStorage.setItem("language", language === "en" ? "zh-CN" : "en");
    location.reload();
}

export function preferenceButtons(): HTMLElement[] {
    return [
        button(language === "en" ? "中文" : "English", switchLanguage,
            {class: "plain", lang: language === "en" ? "zh-CN" : "en"}),
        button(element("span", {class: "half-moon"}), switchTheme,
            {class: "plain", "aria-label": words.theme, title: words.theme}),
    ];
}
