import "./styles/all.css";

import {door, Refusal} from "./api";
import {button, element} from "./dom";
import {startLearner} from "./learner/app";
import {applyPreferences} from "./preferences";
import {startTeacher} from "./teacher/app";
import {words} from "./words";

applyPreferences();
(door === "teach" ? startTeacher() : startLearner()).catch((error: unknown) => {
    const isWrongLink = error instanceof Refusal && error.status === 401;
    document.body.replaceChildren(element("main", {class: "closed"},
        element("h1", {}, "Kernel Clinic"),
        element("p", {role: "alert"}, error instanceof Error ? error.message : String(error)),
        !isWrongLink && button(words.tryAgain, () => location.reload())));
});
