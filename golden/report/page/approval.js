// One command that approves several results.
"use strict";

/** One word for a POSIX shell, as gh_escape_shell writes it. @param {string} word */
const quoted = (word) => /^[\w./:,+@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** As golden/report/approval.c writes it. @param {string} name @param {string} [value] */
function option(name, value) {
  return `--${quoted(name)}${value === undefined ? "" : (value.startsWith("-") ? "=" : " ") + quoted(value)}`;
}

/** The results' approvals differ only in their scenes and shots. */
function sharedCommand(results) {
  const approvals = results.map((result) => result.approval), {program, from, options} = approvals[0];
  const scenes = new Set(approvals.flatMap((approval) => approval.scene ?? []));
  const name = program === "npx goldenhour" ? program : quoted(program);
  return [
    name, "approve", ...[...scenes].map(quoted), ...from ? [option("from", from)] : [],
    ...options.map(({name, value}) => option(name, value)), ...approvals.map(({shot}) => option("shot", shot))
  ].join(" ");
}

/**
 * Results that need other options, that are approved by copying a file, or that were quoted for Windows, have commands
 * of their own in a chain.
 */
function approveCommand(results) {
  const groups = new Map();
  for (const result of results) {
    const {approval} = result;
    const canShare = approval && sharedCommand([result]) === result.approve;
    const key =
        canShare ? JSON.stringify([approval.program, approval.from, approval.options, !approval.scene]) : result;
    groups.set(key, [...groups.get(key) ?? [], result]);
  }
  return [...groups.values()].map((group) => group.length > 1 ? sharedCommand(group) : group[0].approve).join(" && ");
}
