// People's and models' words only ever become text nodes here.

const VIEWS = [
    ["marked", "Changes", () => true],
    ["clean", "As it prints", (row) => row.prints],
    ["held", "To decide", (row) => row.waits.length > 0],
    ["blocked", "Blocked", (row) => row.state === "blocked"],
    ["cut", "Cut", (row) => row.state === "cut"],
];
const FOLDED_CUTS = 3; // this many in a row are shown as one

function el(tag, props = {}, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(props)) {
        if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
        else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
    }
    node.append(...children.flat(Infinity).filter(Boolean));
    return node;
}

const button = (label, onclick, props = {}) => el("button", { type: "button", onclick, ...props }, label);
const field = (label, input) => el("label", { class: "field" }, el("span", {}, label), input);
const quotes = (title, lines) =>
    lines.length > 0 && el("div", { class: "quotes" }, el("b", {}, title), lines.map((line) => el("q", {}, line)));

class Editor {
    view = "marked";
    open = null; // the key of the row whose details show
    form = null;
    pending = null;
    unfolded = new Set();

    constructor(parent) {
        this.bar = el("div", { class: "bar" });
        this.status = el("p", { class: "status", role: "status" });
        this.paper = el("div", { class: "paper", role: "group", onkeydown: (event) => this.onKey(event) });
        this.root = el("div", { class: "editor" }, this.bar, this.paper, this.status);
        parent.append(this.root);
    }

    update(data, send) {
        const { receipt, ...rest } = data;
        const sent = this.pending && receipt?.token === this.pending.token ? this.pending : null;
        const seen = JSON.stringify(rest);
        Object.assign(this, { data, send });
        if (sent) {
            this.pending = null;
            this.root.removeAttribute("aria-busy");
            this.say(receipt.error ?? receipt.said, Boolean(receipt.error));
            if (!receipt.error) this.form = null;
            if (!receipt.error && !["up", "down"].includes(sent.do)) this.open = null;
        }
        if (seen === this.seen && (!sent || receipt.error)) return; // a redraw would lose what is being typed
        this.seen = seen;
        this.draw();
        if (sent) this.refocus(sent);
    }

    say(text, isError = false) {
        this.status.textContent = text;
        this.status.classList.toggle("error", isError);
    }

    act(action) {
        if (this.pending) return;
        const focused = this.root.getRootNode().activeElement;
        const item = focused?.closest(".row");
        const index = this.lines().findIndex((line) => line.parentElement === item);
        this.pending = { ...action, token: `${Date.now()}-${Math.random()}`, key: item?.dataset.key, index };
        this.root.setAttribute("aria-busy", "true");
        this.say("Saving…");
        this.send("action", this.pending);
    }

    lines = () => [...this.paper.querySelectorAll(".line")];
    lineOf = (key) => this.lines().find((line) => line.parentElement.dataset.key === key);

    refocus(sent) {
        const lines = this.lines();
        const again = this.paper.querySelector(`[data-do="${sent.do}"]`);
        const line = this.lineOf(sent.key) ?? lines[Math.min(sent.index, lines.length - 1)];
        if (again) again.focus();
        else if (line) this.focusLine(line);
        else this.bar.querySelector(sent.do === "undo" ? ".undo:enabled, button" : "[aria-pressed=true]")?.focus();
    }

    focusLine(line) {
        for (const other of this.lines()) other.tabIndex = other === line ? 0 : -1;
        line.focus();
    }

    onKey(event) {
        const lines = this.lines();
        const at = lines.indexOf(event.target);
        const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: lines.length - 1 }[event.key];
        if (event.key === "Escape") this.show(this.form ? this.open : null, null, this.open);
        else if (at >= 0 && lines[next]) this.focusLine(lines[next]);
        else return;
        event.preventDefault();
    }

    show(open, form, focus = open) {
        Object.assign(this, { open, form });
        this.draw();
        const line = this.lineOf(focus);
        if (line) this.focusLine(line);
        this.paper.querySelector(".row.open .details, .add form")?.scrollIntoView({ block: "nearest" });
        this.paper.querySelector("form :is(textarea, input[type=text], select)")?.focus();
    }

    draw() {
        const { rows, master, title } = this.data;
        const shows = (name) => rows.filter(VIEWS.find(([key]) => key === name)[2]);
        if (!shows(this.view).length) this.view = "marked";
        const top = this.paper.scrollTop;
        this.drawBar(shows);
        this.paper.className = `paper ${this.view}`;
        this.paper.setAttribute("aria-label", title);
        const whole = ["marked", "clean"].includes(this.view);
        const parts = whole ? this.page(shows(this.view)) : this.extract(shows(this.view));
        this.paper.replaceChildren(...parts, ...(whole && !master ? [this.sectionAdder()] : []));
        const first = this.lineOf(this.open) ?? this.lines()[0];
        if (first) first.tabIndex = 0;
        this.paper.scrollTop = top;
    }

    drawBar(shows) {
        const chips = VIEWS.map(([name, label], index) => {
            const count = index > 1 && shows(name).length;
            const choose = () => {
                Object.assign(this, { view: name, open: null, form: null });
                this.draw();
                this.paper.scrollTop = 0;
                this.bar.querySelector("[aria-pressed=true]").focus();
            };
            const props = { class: `chip ${name}`, "aria-pressed": String(this.view === name) };
            return count !== 0 && button(count ? `${label} ${count}` : label, choose, props);
        });
        const props = { class: "chip undo", disabled: !this.data.canUndo };
        const undo = !this.data.master && button("Undo last", () => this.act({ do: "undo" }), props);
        this.bar.replaceChildren(...[...chips, undo].filter(Boolean));
    }

    page(rows) {
        const parts = [];
        for (let at = 0; at < rows.length; at++) {
            let end = at;
            while (rows[end]?.state === "cut" && !rows[end].whole) end++;
            const key = rows[at].key;
            if (end - at < FOLDED_CUTS || this.unfolded.has(key)) {
                end = Math.max(end, at + 1);
                parts.push(...rows.slice(at, end).map((row) => this.row(row, row.key === this.open)));
            } else {
                const unfold = () => this.unfolded.add(key) && this.show(null, null, key);
                const line = button(`${end - at} lines cut. Show them`, unfold, { class: "line", tabindex: -1 });
                parts.push(el("div", { class: "row fold", "data-key": key }, line));
            }
            at = end - 1;
        }
        return parts;
    }

    // Only these rows, each open, under the job or section that it belongs to.
    extract(rows) {
        const waiting = rows.flatMap((row) => row.waits);
        const all = (label, action, props) => button(label, () => this.act({ do: action, changes: waiting }), props);
        const parts = [];
        if (this.view === "held") {
            const intro = el("span", {}, "These are in your CV only if you say yes.");
            parts.push(el("div", { class: "buttons all" }, intro, all("Yes to all", "accept"), all("No to all", "reject")));
        }
        let head = null;
        for (const row of this.data.rows) {
            if (rows.includes(row)) {
                if (head) parts.push(el("p", { class: "context" }, head.text));
                parts.push(this.row(row, true, true));
                head = null;
            } else if (row.whole) head = row;
        }
        return parts;
    }

    row(row, open, brief = false) {
        const words = row.pieces.map(([text, isNew]) => (isNew ? el("mark", {}, text) : text));
        const state = row.waits.length ? "Waiting for your yes" : row.state !== "same" && row.label;
        const toggle = () => this.show(this.open === row.key ? null : row.key, null, row.key);
        const line = button(
            [el("span", { class: "words" }, words), state && el("span", { class: "tag" }, state)],
            toggle,
            { class: "line", tabindex: -1, "aria-expanded": String(open) },
        );
        const flags = { open, opens: row.opens, waits: row.waits.length, kept: row.kept, warned: row.prints && row.reason };
        const names = ["row", row.kind, row.state, ...Object.keys(flags).filter((name) => flags[name])];
        return el("div", { class: names.join(" "), "data-key": row.key }, line, open && this.details(row, brief));
    }

    details(row, brief) {
        if (this.form && this.open === row.key) return el("div", { class: "details" }, this.lineForm(row));
        const decide = (item) =>
            button(item.label, () => this.act({ do: item.do, changes: item.changes }), { class: item.main && "main" });
        const note = (item) =>
            el(
                "div",
                { class: "note" },
                el("p", {}, el("b", {}, `${item.title}. `), item.why),
                item.text && el("q", {}, item.text),
                el("div", { class: "buttons" }, item.buttons.map(decide)),
            );
        const isOffer = ["held", "blocked", "unused"].includes(row.state);
        return el(
            "div",
            { class: "details" },
            !(brief && row.prints) && el("p", {}, el("b", {}, `${row.label}. `), row.why),
            row.reason && el("p", { class: "reason" }, row.reason),
            quotes("Your CV said", row.was),
            quotes(row.was.length ? "It also rests on" : "It rests on", row.sources),
            !brief && row.advice.map((advice) => el("p", { class: "advice" }, el("b", {}, "The reviewer: "), advice)),
            el(
                "div",
                { class: "buttons" },
                row.buttons.map(decide),
                isOffer && button("Retype", () => this.show(row.key, "reword")),
                row.prints && !brief && this.tools(row),
            ),
            row.notes.map(note),
        );
    }

    tools(row) {
        const form = (label, name) => button(label, () => this.show(row.key, name));
        const move = (label, way) => row[way] && button(label, () => this.act({ do: way, line: row.key }), { "data-do": way });
        const remove = () => (row.canLast && row.body && !this.data.master ? this.show(row.key, "remove") : this.act({ do: "remove", line: row.key }));
        const { master, places } = this.data;
        return [
            form("Retype", "retype"),
            form("Add a line below", "add"),
            !master && [move("Move up", "up"), move("Move down", "down")],
            !master && row.body && places.length > 1 && form("Move to…", "under"),
            !(master && row.whole) && button(row.whole ? `Remove this whole ${row.whole}` : "Remove", remove),
        ];
    }

    lineForm(row) {
        const name = this.form;
        if (name === "under") {
            const place = el("select", {}, this.data.places.map(([key, label]) => el("option", { value: key }, label)));
            return this.formOf("Move", () => ({ do: name, line: row.key, place: place.value }), field("Move it under", place));
        }
        const offered = !this.data.master && name !== "reword" && (name === "add" || row.canLast);
        const lasting = el("input", { type: "checkbox", checked: name === "add" ? row.addsLast : name === "retype" && !row.tailored });
        const tick = offered && el("label", { class: "tick" }, lasting, "In my master CV too, for later applications");
        const action = { do: name, line: row.key };
        if (name === "remove") return this.formOf("Remove", () => ({ ...action, lasting: lasting.checked }), tick);
        const text = this.textBox(name === "add" ? "" : row.text);
        const read = () => ({ ...action, text: text.value, lasting: offered && lasting.checked });
        return this.formOf("Save", read, field(name === "add" ? "The new line" : "In your own words", text), tick);
    }

    sectionAdder() {
        if (this.form !== "section") return el("div", { class: "add buttons" }, button("Add a section", () => this.show(null, "section")));
        const heading = el("input", { type: "text", maxlength: 80, required: true });
        const text = el("textarea", { rows: 3, required: true });
        const read = () => ({ do: "section", heading: heading.value, text: text.value });
        return el("div", { class: "add details" }, this.formOf("Save", read, field("Heading", heading), field("Its lines, one below the other", text)));
    }

    textBox(value) {
        const onkeydown = (event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            event.target.form.requestSubmit();
        };
        const box = el("textarea", { rows: 3, onkeydown });
        box.value = value;
        return box;
    }

    formOf(label, read, ...fields) {
        const onsubmit = (event) => {
            event.preventDefault();
            this.act(read());
        };
        // Streamlit takes single letters for shortcuts, and cannot see that the focus in here is a text box.
        const onkeydown = (event) => event.key !== "Escape" && event.stopPropagation();
        const buttons = [el("button", { class: "main" }, label), button("Cancel", () => this.show(this.open, null))];
        return el("form", { onsubmit, onkeydown }, fields, el("div", { class: "buttons" }, buttons));
    }
}

export default function ({ data, parentElement, setTriggerValue }) {
    if (!parentElement.editor?.root.isConnected) {
        parentElement.editor = new Editor(parentElement);
        parentElement.editor.say(data.hint);
    }
    parentElement.editor.update(data, setTriggerValue);
}
