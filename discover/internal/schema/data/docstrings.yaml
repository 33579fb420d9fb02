# What the Python SDKs send of a docstring.

# The first style that fits counts. It may ask for a framework, the module that the tool's API comes from, a
# "package version" that the project requires, and an argument that is true. Without one, the docstring is sent whole
# and without its indentation, as inspect.getdoc gives it.
#   written  __doc__ itself, with its indentation, as Python before 3.13 keeps it
#   summary  the text before the first section
#   parsed   the summary if there is a section on parameters, or else the whole
#   rest     all but the section on parameters
# With "parameters", that section describes the parameters.
styles:
  - {modules: fastmcp, since: fastmcp 3.2.4, description: parsed, parameters: true}
  - {modules: mcp, description: written}
  - {frameworks: langchain, when: parse_docstring, description: summary, parameters: true}
  - {frameworks: openai-agents pydantic-ai smolagents anthropic agno livekit-agents ollama camel agentscope,
     description: summary, parameters: true}
  - {frameworks: strands, description: rest, parameters: true}
  # A project that reads docstrings itself is taken to parse them.
  - {frameworks: custom, description: summary, parameters: true}
