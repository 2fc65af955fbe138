// The Connect Four lessons: a few sentences each, and exercises.

import { button, make } from "../dom.js";
import { Store } from "../practice/store.js";
import { t } from "../words.js";
import { Study } from "./study.js";

/** @import { LessonView } from "../messages.js" */

const store = new Store("inarow-lessons", 1);

/** @returns {string[]} the ids of exercises */
function solved() {
  const { solved } = store.read();
  return Array.isArray(solved) ? solved : [];
}

export class LessonsView {
  #study = new Study(() => this.#goOn());
  dialog = this.#study.table.dialog;
  #menu = Object.assign(make("select"), { ariaLabel: t("lessons.choose") });
  #words = make("p");
  #legend = make("p", "rows muted", make("span", "odd", t("lessons.odd")), make("span", "even", t("lessons.even")));
  #steps = make("div", "steps");
  #count = make("p", "record muted");
  /** @type {LessonView[]} */
  #lessons = [];
  #exercise = "";

  constructor() {
    this.#legend.hidden = true;
    this.#study.next.textContent = t("lessons.next");
    this.#menu.addEventListener("change", () => this.#begin(this.#lessons[this.#menu.selectedIndex]?.exercises[0]));
    const text = make("div", "", this.#words, this.#legend);
    this.#study.open(t("lessons"), { controls: [this.#menu], text, foot: [this.#steps, this.#count] });
    this.#load();
  }

  get #exercises() {
    return this.#lessons.flatMap(({ exercises }) => exercises);
  }

  async #load() {
    const answer = await this.#study.table.ask({ type: "course" });
    if (!answer) return;
    this.#lessons = answer.lessons;
    if (answer.lessons.length === 0) return this.#study.fail(answer.note, () => this.#load());
    const names = answer.lessons.map(({ id }, index) => `${index + 1}. ${t(`lesson.${id}.title`)}`);
    this.#menu.replaceChildren(...names.map((name) => new Option(name)));
    // The dialog opened with the keyboard on the menu, which would keep it from the board.
    this.#menu.blur();
    const onward = this.#exercises.slice(Math.max(0, this.#exercises.indexOf(store.read().current)));
    this.#begin([...onward, ...this.#exercises].find((id) => !solved().includes(id)) ?? this.#exercises[0]);
  }

  #goOn() {
    if (this.#exercise !== this.#exercises.at(-1)) {
      return this.#begin(this.#exercises[this.#exercises.indexOf(this.#exercise) + 1]);
    }
    this.dialog.close("drill");
  }

  /** @param {string} [id] */
  #begin(id = "") {
    const lesson = this.#lessons.find(({ exercises }) => exercises.includes(id));
    if (!lesson) return;
    this.#exercise = id;
    store.write({ current: id });
    this.#menu.selectedIndex = this.#lessons.indexOf(lesson);
    this.#words.textContent = t(`lesson.${lesson.id}.text`);
    this.#legend.hidden = !lesson.showsRows;
    this.#study.next.textContent = t(id === this.#exercises.at(-1) ? "lessons.finished" : "lessons.next");
    this.#drawProgress(lesson);
    this.#study.begin({
      subject: { type: "exercise", id },
      showsRows: lesson.showsRows,
      onTurn: ({ prompt }) => ({ text: prompt ?? t(`exercise.${id}.task`) }),
      onSolved: () => {
        store.write({ solved: [...new Set([...solved(), id])] });
        this.#drawProgress(lesson);
        return t(`exercise.${id}.done`);
      },
    });
  }

  /** @param {LessonView} lesson */
  #drawProgress({ exercises }) {
    const done = solved().filter((id) => this.#exercises.includes(id));
    const steps = exercises.map((id, index) => {
      const isDone = done.includes(id);
      const step = button(isDone ? "✓" : String(index + 1), () => this.#begin(id));
      step.ariaLabel = t(isDone ? "lessons.exercise.done" : "lessons.exercise", { n: index + 1 });
      step.ariaCurrent = id === this.#exercise ? "step" : null;
      step.classList.toggle("done", isDone);
      return step;
    });
    this.#steps.replaceChildren(...steps);
    this.#count.textContent = t("lessons.count", { n: done.length, total: this.#exercises.length });
  }
}
