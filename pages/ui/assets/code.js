// A block of text, and a button that copies it.
const SYNTAX = {
  python: /(#.*|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\b(?:and|as|class|def|elif|else|for|from|if|import|in|is|lambda|not|or|return|while)\b/g,
  sql: /(--.*|"[^"]*"|'[^']*')|\b(?:AND|AS|CASE|ELSE|END|FROM|IN|IS|NOT|NULL|OR|SELECT|THEN|WHEN)\b/g,
};

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function coloured(text, language) {
  const code = element("code");
  let done = 0;
  for (const found of language in SYNTAX ? text.matchAll(SYNTAX[language]) : []) {
    const className = found[1] ? "quiet" : "keyword";
    code.append(text.slice(done, found.index), element("span", { className, textContent: found[0] }));
    done = found.index + found[0].length;
  }
  code.append(text.slice(done));
  return code;
}

async function copy(text, code) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain http has no navigator.clipboard.
    getSelection().selectAllChildren(code);
    return document.execCommand("copy");
  }
}

export default function ({ data, parentElement }) {
  const code = coloured(data.text, data.language);
  const pre = element("pre", { tabIndex: 0 });
  const button = element("button", { type: "button", textContent: "Copy", ariaLive: "polite" });
  button.onclick = async () => {
    button.textContent = (await copy(data.text, code)) ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
  const block = element("div", { className: "code-block" });
  pre.append(code);
  block.append(button, pre);
  parentElement.querySelector(".code-block")?.remove();
  parentElement.append(block);
}
