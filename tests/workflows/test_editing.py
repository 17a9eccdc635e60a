import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from agents.errors import InputError
from agents.workflows.catalog import load, ready_made
from agents.workflows.check import check
from agents.workflows.diagram import diagram_source
from agents.workflows.editing import edits
from agents.workflows.editing.starters import empty_draft, writer_and_critic
from agents.workflows.editing.tree import as_key, at, children, is_group, walk
from agents.workflows.editing.variables import available
from agents.workflows.editing.verdict import examine

KINDS = ["agent", "reviewer", "panel", "sequence", "parallel", "loop", "refine", "for_each", "router", "graph"]


def draft_of(name):
    return load(name).model_dump(mode="json")


def named(draft, name):
    return next(step for _, step in walk(draft["flow"]) if step["name"] == name)


def names(group):
    return [child["name"] for _, child in children(group)]


def arrows(graph):
    return {(edge["source"], edge["target"]) for edge in graph["edges"]}


def mistakes(draft):
    return {problem.path: problem.message for problem in examine(draft).problems}


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_step_of_any_kind_can_run_as_it_stands(kind):
    for draft in (empty_draft(), writer_and_critic()):
        edits.add_inside(draft, draft["flow"], kind)
        assert mistakes(draft) == {}


@pytest.mark.parametrize("name", ["writer", "critic", "reviser", "refine", "sequence"])
def test_wrapping_a_step_leaves_a_workflow_that_can_run(name):
    for kind in edits.wrappers(named(writer_and_critic(), name)):
        draft = writer_and_critic()
        step = named(draft, name)
        outer = edits.wrap(draft, step, kind)
        assert any(child is step for _, child in children(outer))
        if (name, kind) != ("critic", "router"):  # its other route is no critic
            assert mistakes(draft) == {}, kind


def test_a_critic_becomes_a_panel_whose_members_come_and_go():
    draft = writer_and_critic()
    panel = edits.wrap(draft, named(draft, "critic"), "panel")
    edits.add_inside(draft, panel, "reviewer")
    edits.duplicate(draft, panel["steps"][0])
    edits.remove(draft, named(draft, "critic_2"))
    edits.set_field(draft, panel["steps"][0], "output", "style")
    assert sorted(panel["average"]) == sorted(member["output"] for member in panel["steps"])
    assert (len(panel["average"]), panel["output"], mistakes(draft)) == (3, "review", {})


def test_arrows_follow_a_graphs_steps():
    draft = empty_draft()
    graph = edits.add_inside(draft, draft["flow"], "graph")
    last = edits.add_inside(draft, graph, "agent")
    middle = edits.add_after(draft, graph["steps"][0], "reviewer")
    edits.set_field(draft, last, "name", "polish")
    assert arrows(graph) == {("writer", "critic"), ("critic", "polish")}
    edits.remove(draft, middle)
    assert (arrows(graph), mistakes(draft)) == ({("writer", "polish")}, {})


def test_a_routers_fallback_follows_its_routes_and_a_new_route_answers_too():
    draft = draft_of("support")
    edits.set_field(draft, named(draft, "general"), "name", "desk")
    assert draft["flow"]["fallback"] == "desk"
    edits.remove(draft, named(draft, "desk"))
    assert edits.add_inside(draft, draft["flow"], "agent")["output"] == "answer"
    assert (draft["flow"]["fallback"], mistakes(draft)) == ("billing", {})


def test_steps_are_ordered_moved_and_unwrapped():
    draft = empty_draft()
    flow = draft["flow"]
    first, second, loop = (edits.add_inside(draft, flow, kind) for kind in ("agent", "reviewer", "loop"))
    assert not edits.can_shift(draft, first, -1)
    edits.shift(draft, loop, -1)
    assert names(flow) == ["writer", "loop", "critic"]
    assert edits.destinations(draft, loop) == []
    edits.move_into(draft, second, loop)
    assert (names(flow), names(loop)) == (["writer", "loop"], ["reviser", "critic"])
    edits.unwrap(draft, loop)
    assert names(flow) == ["writer", "reviser", "critic"]


def test_renaming_an_input_renames_what_reads_it_but_not_other_words():
    draft = draft_of("translate")
    edits.set_field(draft, draft["inputs"][0], "name", "source")
    edits.set_field(draft, draft["inputs"][3], "name", "goal")
    assert named(draft, "first_translation")["prompt"] == "Translate this text into {language}:\n\n{source}"
    assert (named(draft, "refine")["until"]["of"][0]["at_least"], mistakes(draft)) == ("goal", {})


def test_a_name_that_is_taken_is_a_mistake_and_merges_nothing():
    draft = draft_of("translate")
    edits.set_field(draft, draft["inputs"][1], "name", "text")
    assert "{language}" in named(draft, "checker")["prompt"]
    assert list(mistakes(draft)) == [("inputs", 1, "name")]


@pytest.mark.parametrize("spec", ready_made(), ids=lambda spec: spec.name)
def test_what_is_on_offer_is_what_the_engine_allows(spec):
    draft = spec.model_dump(mode="json")
    for path, known in check(spec).available.items():
        offered = {v.name for v in available(draft, path) if v.sure and "." not in v.name}
        assert offered == known - {"messages", "tool_calls"}, path  # the engine's own records are not offered


def test_later_results_in_a_loop_are_offered_as_optional_even_in_a_broken_draft():
    draft = writer_and_critic()
    named(draft, "writer")["prompt"] = ""
    offered = [v.placeholder for v in available(draft, ("flow", "steps", 1, "judge"))]
    assert offered == ["{request}", "{draft}", "{review?}", "{review.feedback?}", "{review.score?}"]
    assert [v.placeholder for v in available(draft, ("flow", "steps", 0))] == ["{request}"]
    assert mistakes(draft) == {("flow", "steps", 0, "prompt"): "Fill this in."}


def test_a_missing_text_is_blamed_on_the_field_that_names_it():
    draft = writer_and_critic()
    named(draft, "refine")["document"] = "essay"
    assert list(mistakes(draft)) == [("flow", "steps", 1, "document")]


def test_nesting_past_the_limit_is_refused():
    draft = writer_and_critic()
    for _ in range(6):
        edits.require_within_limits(draft)
        edits.wrap(draft, named(draft, "critic"), "sequence")
    with pytest.raises(InputError, match="8 deep"):
        edits.require_within_limits(draft)


def test_words_become_a_name():
    assert [as_key(text) for text in (" First draft! ", "CV", "初稿")] == ["first_draft", "CV", "初稿"]


@settings(max_examples=25)
@given(some.data())
def test_any_run_of_edits_leaves_a_draft_that_can_be_examined_and_drawn(data):
    def pick(options):
        return data.draw(some.sampled_from(options))

    draft = pick([empty_draft, writer_and_critic, lambda: draft_of("support"), lambda: draft_of("ask-database")])()
    for _ in range(8):
        step = at(draft, pick([path for path, _ in walk(draft["flow"])]))
        kind = pick([*KINDS, "step"])
        choices = [(edits.add_after, kind), (edits.replace, kind), (edits.duplicate,)]
        choices += [(edits.wrap, pick(edits.wrappers(step)))] + [(edits.add_inside, kind)] * is_group(step)
        choices += [(edits.remove,)] * edits.can_remove(draft, step) + [(edits.unwrap,)] * edits.can_unwrap(draft, step)
        choices += [(edits.move_into, group) for group in edits.destinations(draft, step)[:1]]
        edit, *arguments = choices[pick(range(len(choices)))]
        selected = edit(draft, step, *arguments)
        assert sum(other is selected for _, other in walk(draft["flow"])) == 1
        assert all(len(set(names(other))) == len(names(other)) for _, other in walk(draft["flow"]))
        verdict = examine(draft)
        assert verdict.spec or verdict.problems
        assert diagram_source(draft).endswith("}")


def test_renaming_the_first_draft_renames_its_revisions_but_not_the_other_way_round():
    draft = writer_and_critic()
    edits.set_field(draft, named(draft, "writer"), "output", "slogan")
    assert (named(draft, "reviser")["output"], draft["output"], mistakes(draft)) == ("slogan", "slogan", {})
    edits.set_field(draft, named(draft, "reviser"), "output", "better")
    assert "must save its result as 'slogan'" in mistakes(draft)["flow", "steps", 1, "document"]


def test_renaming_a_field_of_a_reply_renames_what_reads_it():
    draft = empty_draft()
    planner = edits.add_inside(draft, draft["flow"], "agent")
    planner["reply"] = {"kind": "fields", "fields": [{"name": "answer", "type": "list"}]}
    each = edits.add_after(draft, planner, "for_each")
    edits.set_field(draft, planner["reply"]["fields"][0], "name", "points")
    assert (each["over"], mistakes(draft)) == ("draft.points", {})


@pytest.mark.parametrize(
    ("prompt", "said"),
    [("{review.advice}", "no part named 'advice'"), ("{ a b } {Review }", None), ("{My request}", "{my_request}")],
)
def test_a_placeholder_that_would_stay_empty_or_unfilled_is_a_mistake(prompt, said):
    draft = writer_and_critic()
    edits.set_field(draft, draft["inputs"][0], "name", "my_request")
    named(draft, "reviser")["prompt"] = prompt
    found = list(mistakes(draft).values())
    assert said in found[0] if said else not found


def test_an_arrow_after_one_that_is_always_taken_is_a_mistake():
    draft = draft_of("ask-database")
    draft["flow"]["steps"][1]["edges"].append(
        {"source": "analyst", "target": "end", "when": {"kind": "flag", "key": "reply"}}
    )
    assert list(mistakes(draft)) == [("flow", "steps", 1, "edges", 4)]


def test_a_critic_without_the_text_and_an_unused_input_are_mistakes():
    draft = draft_of("translate")
    named(draft, "checker")["prompt"] = "Is it good? {text}"
    draft["inputs"].append({**draft["inputs"][0], "name": "spare"})
    critic, spare = mistakes(draft).values()
    assert "Put {translation} in its task" in critic and "No step uses" in spare


def test_an_input_of_the_wrong_kind_and_a_target_of_150_are_told_plainly():
    draft = draft_of("ask-documents")
    edits.set_field(draft, draft["inputs"][1], "kind", "text")
    assert "'Search the documents' cannot use 'Documents'" in mistakes(draft)["inputs", 1, "kind"]
    draft = draft_of("write")
    named(draft, "refine")["until"]["of"][0]["at_least"] = 1.5
    assert list(mistakes(draft).values()) == ["Give a number from 0 to 100."]


@pytest.mark.parametrize("kind", ["person", "scorer", "team"])
def test_steps_for_the_person_can_run_as_they_stand(kind):
    draft = draft_of("write")
    edits.add_inside(draft, draft["flow"], kind)
    assert mistakes(draft) == {}


def test_a_replaced_cv_reviewer_is_given_the_cv_and_the_advert():
    draft = draft_of("cv")
    critic = edits.replace(draft, named(draft, "reviewer"), "reviewer")
    assert critic["prompt"].endswith("{draft.text}") and "{advert}" in critic["prompt"]
    assert mistakes(draft) == {}


@pytest.mark.parametrize("spec", ready_made(), ids=lambda spec: spec.name)
def test_no_ready_made_workflow_has_a_slip(spec):
    assert mistakes(spec.model_dump(mode="json")) == {}
