"""`gridwright lsp`, through pytest-lsp's client. `scripts/check-editors` runs these."""

import asyncio
import os
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

URI = "file:///m.gw"
DOCUMENT = lsp.TextDocumentIdentifier(URI)
HEAD = "given clue: grid of int\nfind n: cells -> 1..9\n"
SERVER = pytest_lsp.ClientServerConfig([os.environ["GRIDWRIGHT"], "lsp", "--stdio"])


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(lsp.InitializeParams(capabilities))
    item = lsp.TextDocumentItem(URI, "gridwright", 0, HEAD)
    lsp_client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    assert await published(lsp_client) == []
    yield
    await lsp_client.shutdown_session()


async def published(client):
    await asyncio.wait_for(client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 120)
    return list(client.diagnostics[URI])


def change(client, text):
    changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
    document = lsp.VersionedTextDocumentIdentifier(version=1, uri=URI)
    client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, changes))


async def typed(client, text):
    change(client, text)
    return await published(client)


def at(line, character):
    return {"text_document": DOCUMENT, "position": lsp.Position(line, character)}


def place(it):
    assert it.range.start.line == it.range.end.line
    return it.range.start.line, it.range.start.character, it.range.end.character


async def hover(client, line, character):
    answer = await client.text_document_hover_async(lsp.HoverParams(**at(line, character)))
    return answer and answer.contents.value


async def rename(client, line, character, name):
    params = lsp.RenameParams(**at(line, character), new_name=name)
    return (await client.text_document_rename_async(params)).changes[URI]


async def test_errors_and_warnings_come_and_go(client):
    found = await typed(client, HEAD + "rule clu = n\nrule 3")
    assert [(place(it), it.severity) for it in found] == [((2, 5, 8), 1), ((3, 5, 6), 1)]
    assert found[0].message == "there is no `clu` (did you mean `clue`?)"
    found = await typed(client, HEAD + "rule 1 / 2 = 0\nrule 1 / 3 = 0")
    assert [(place(it), it.severity) for it in found] == [((2, 5, 10), 2), ((3, 5, 10), 2)]
    client.text_document_did_close(lsp.DidCloseTextDocumentParams(DOCUMENT))
    assert await published(client) == []


async def test_every_built_in_model_is_clean(client):
    models = list((Path(__file__).parents[2] / "models").glob("*.gw"))
    assert len(models) > 60
    for model in models:
        assert await typed(client, model.read_text()) == [], model


async def test_hover_and_completion_work_in_a_half_typed_statement(client):
    assert len(await typed(client, HEAD + "rule sum(n[c] +  for c in cells")) == 1
    assert "find n: map from cells to numbers" in await hover(client, 2, 9)
    assert "c: cell" in await hover(client, 2, 11)
    assert "Their total" in await hover(client, 2, 6)
    assert await hover(client, 2, 16) is None
    assert "cells: set of cells" in await hover(client, 99, 99)
    items = await client.text_document_completion_async(lsp.CompletionParams(**at(2, 16)))
    assert [it.label for it in sorted(items, key=lambda it: it.sort_text)][:3] == ["c", "n", "clue"]
    assert items[0].detail == "c: cell"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
async def test_positions_count_utf16_units(client, end):
    text = f'\ufefffind 𝑥, größe: 1..9{end}rule "😀é": größe > 𝑥{end}'
    assert await typed(client, text) == []
    assert place(
        await client.text_document_definition_async(lsp.DefinitionParams(**at(1, 12)))
    ) == (0, 10, 15)
    assert [place(it) for it in await rename(client, 1, 21, "y")] == [(0, 6, 8), (1, 20, 22)]
    uses = lsp.ReferenceParams(**at(0, 10), context=lsp.ReferenceContext(False))
    assert [place(it) for it in await client.text_document_references_async(uses)] == [(1, 12, 17)]
    [mistake] = await typed(client, text + 'rule "😀😀" = wrong')
    assert place(mistake) == (2, 14, 19)


async def test_a_refused_rename_says_why(client):
    with pytest.raises(JsonRpcException, match="`sum` is a built-in word"):
        await rename(client, 1, 5, "sum")


async def test_huge_and_deep_models_are_answered(client):
    [deep] = await typed(client, HEAD + "rule " + "(" * 500_000)
    assert "nested more than 50 deep" in deep.message
    [huge] = await typed(client, HEAD * 100_000)
    assert "more than 1 MiB" in huge.message
    assert await hover(client, 1, 5) is None
    assert await typed(client, "find é: 1..9\nrule distinct([" + "é, " * 20_000 + "])") == []
    edits = await rename(client, 0, 5, "x")
    assert (len(edits), place(edits[-1])) == (20_001, (1, 60_012, 60_013))


async def test_a_request_sees_the_last_of_many_quick_changes(client):
    for count in range(200):
        change(client, f"param p{count} = 1")
    assert "param p199: number" in await hover(client, 0, 6)
