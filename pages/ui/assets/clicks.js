// The second click of a double click would land on whatever the first one brought up, so buttons ignore it.
// Undo and Redo are meant to be pressed again and again.
function ignoreSecondClick(event) {
  const button = event.target.closest?.(":is(.stButton, .stFormSubmitButton) button");
  if (event.detail === 2 && button && !button.closest(".st-key-undo, .st-key-redo")) event.stopPropagation();
}
addEventListener("click", ignoreSecondClick, true);
