// Saves a reader's answers and keeps the tally. CSS alone does the grading.
//
// The stored form, which every later release must read: under the key
// "wander:answers:" + the page's path, {"version": 1, "answers": {question: choice}}.
// A question's name is a hash of its words; a choice is its position, from 0.

type Answers = Record<string, string>;

const key = `wander:answers:${location.pathname.replace(/index\.html$/, "")}`;

function load(): Answers {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? "{}").answers };
  } catch {
    return {}; // storage is blocked or damaged; the questions work without it
  }
}

function save(answers: Answers): void {
  try {
    localStorage.setItem(key, JSON.stringify({ version: 1, answers }));
  } catch {
    // as above
  }
}

export function keepAnswers(): void {
  const inputs = [...document.querySelectorAll<HTMLInputElement>(".choice > input")];
  const questions = [...new Set(inputs.map((input) => input.name))];
  const tally = document.querySelector(".tally");
  const restart = tally?.querySelector("button");

  function count(): void {
    const picked = inputs.filter((input) => input.checked);
    const right = picked.filter((input) => input.matches(".right > *")).length;
    const answered = new Set(picked.map((input) => input.name));
    const status = tally?.querySelector("p");
    if (status && restart) {
      status.textContent = `${picked.length} of ${questions.length} answered${picked.length ? `, ${right} right` : ""}`;
      restart.disabled = picked.length === 0;
    }
    tally?.querySelectorAll("i").forEach((mark, i) => {
      mark.classList.toggle("done", answered.has(questions[i] ?? ""));
    });
  }

  const saved = load();
  for (const input of inputs) {
    input.checked ||= saved[input.name] === input.value;
    input.addEventListener("change", () => {
      save({ ...load(), [input.name]: input.value }); // another tab may have answered too
      count();
    });
  }
  restart?.addEventListener("click", () => {
    for (const input of inputs) input.checked = false;
    save({});
    count();
    inputs[0]?.focus();
  });
  count();
}
