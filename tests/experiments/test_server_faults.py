"""What a server's faults come to in a run's summary."""

from invented import submit
from scripted_server import Response, ScriptedServer, completion, error, in_order


def metrics_of(result):
    return result.json["metrics"]


def test_a_parameter_that_was_dropped_is_counted_in_the_summary(run):
    def script(request):
        refusal = error(400, "Unsupported parameter: 'temperature'")
        return refusal if "temperature" in request else submit("AKI")

    with ScriptedServer(script) as server:
        assert metrics_of(run(server))["dropped_parameters"] == {"temperature": 3}


def test_a_reply_that_its_server_cannot_parse_is_repaired_and_then_a_miss(run):
    with ScriptedServer(in_order(error(500, "error parsing tool call: raw='{'"))) as server:
        metrics = metrics_of(run(server))
    assert (metrics["statuses"], metrics["repairs"]) == ({"unparseable_reply": 3}, 6)


def test_an_episode_whose_prompt_was_cut_is_left_unfinished(run):
    def short_window(request):
        tokens = min(len(str(request["messages"])) // 4, 100)
        return Response(body=completion(submit("AKI"), usage=(tokens, 9)))

    with ScriptedServer(short_window) as server:
        metrics = metrics_of(run(server, "--provider", "ollama", code=1))
    assert (metrics["statuses"], metrics["complete"]) == ({"request_rejected": 3}, False)
