# What the Python SDKs send of a docstring.

# The first style that fits counts. It may ask for a framework, the module that the tool's API comes from, a
# "package version" that the project requires, and an argument that is true. Without one, the docstring is sent whole
# and without its indentation, as inspect.getdoc gives it.
#   written  __doc__ itself, with its indentation, as Python before 3.13 keeps it
#   summary  the text before the first section
#   parsed   the summary if there is a section on parameters, or else the whole
#   rest     all but the section on parameters
#   line     its first line
#   flat     the summary on one line
# "gap" replaces what stands between the first line and the others. With "parameters", that section describes the
# parameters. "result" is what is sent if the returned value is described too, and "around" what any description is
# put into; "…" is a part that depends on more than the docstring.
styles:
  - {modules: fastmcp, since: fastmcp 3.2.4, description: parsed, parameters: true}
  - {modules: mcp, description: written}
  - {frameworks: agent-framework, description: written}
  - {frameworks: langchain, when: parse_docstring, description: summary, parameters: true}
  - {frameworks: openai-agents smolagents livekit-agents ollama, description: summary, parameters: true}
  - {frameworks: anthropic, description: summary, gap: "\n\n", parameters: true}
  - {frameworks: agno camel agentscope, description: summary, gap: "\n", parameters: true}
  - {frameworks: pydantic-ai, description: summary, parameters: true,
     result: "<summary>{text}</summary>\n<returns>\n…<description>{result}</description>\n</returns>"}
  - {frameworks: strands, description: rest, parameters: true}
  - {frameworks: azure-ai-agents, description: line, parameters: true}
  - {frameworks: gradio, description: flat, parameters: true, result: "{text}… Returns: …"}
  - {frameworks: fastapi-mcp, around: "…{text}\n\n### Responses:\n…"}
  # A project that reads docstrings itself is taken to parse them.
  - {frameworks: custom, description: summary, parameters: true}
