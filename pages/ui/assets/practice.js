// "Next question" and "Give me a hint" go away when they are pressed. The keyboard then carries on at the answer.
let isByKeyboard = false;
addEventListener("keydown", ({ key }) => (isByKeyboard = key === "Enter" || key === " "), true);
addEventListener("pointerdown", () => (isByKeyboard = false), true);

export default function () {
  setTimeout(() => {
    if (isByKeyboard && document.activeElement === document.body) document.querySelector(".st-key-answer-form input")?.focus();
  }, 100); // once Streamlit has taken the old button away
}
