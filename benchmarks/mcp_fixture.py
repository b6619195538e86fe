"""The tools that the conformance suite calls, as a server on the official Python SDK."""

import asyncio
import sys

from mcp.server.mcpserver import Audio, Image, MCPServer
from mcp.types import EmbeddedResource, TextResourceContents

server = MCPServer("fixture")
IMAGE = Image(data=b"\x89PNG\r\n\x1a\n", format="png")
RESOURCE = EmbeddedResource(
    resource=TextResourceContents(uri="test://note", mime_type="text/plain", text="A note.")
)


@server.tool(structured_output=False)
def test_image_content() -> Image:
    """Gives an image."""
    return IMAGE


@server.tool(structured_output=False)
def test_audio_content() -> Audio:
    """Gives a sound."""
    return Audio(data=b"RIFF", format="wav")


@server.tool(structured_output=False)
def test_embedded_resource() -> EmbeddedResource:
    """Gives a resource."""
    return RESOURCE


@server.tool(structured_output=False)
def test_multiple_content_types() -> list[object]:
    """Gives a text, an image and a resource."""
    return ["Three things:", IMAGE, RESOURCE]


@server.tool()
async def test_tool_with_progress() -> str:
    """Takes a few seconds."""
    await asyncio.sleep(4)
    return "Done."


if __name__ == "__main__":
    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
