# The habits by which projects write tools where no SDK prescribes a form.

# A record, by the usual names of its members.
record:
  kind: tool
  name: name toolName tool_name NAME TOOL_NAME Name ToolName getName get_name getToolName definition.name
    schema.name metadata.name spec.name
  description: description DESCRIPTION Description tool_description getDescription get_description desc
    definition.description schema.description metadata.description $doc
  schema: &schema inputSchema.json inputSchema input_schema parametersJsonSchema parameters_json_schema parameters
    paramsSchema argsShape args_schema inputs params args schema InputSchema Parameters getInputSchema
    get_input_schema
  handler: handler execute handle run call invoke func function fn cb callback apply forward _run _call run_tool
    Handler Execute ExecuteAsync HandlerFunc call_rmcp_tool Run Call Handle InvokableRun call_tool impl
  hints: &hints annotations hints Annotations
  approval: &approval needsApproval requireApproval requires_approval needs_approval requiresConfirmation
# Any other member plays a part of a record if its name has only that part's words and fillers, as getArgsSchema has.
parts:
  name: name
  description: description desc
  schema: schema parameters params args arguments input inputs
  handler: handler handle execute executor exec run runner call invoke resolver implementation perform func fn use
fillers: get set with tool function json llm ai model for default type class definition definitions async func command
  action
# What a model calls a record by if its name is missing, or is a title.
ids: id ID Id getId toolId tool_id key identifier slug
# A function or class under the project's own tool decorator.
marked: {kind: tool, name: name Name tool_name 0.name 0 $function, schema: $signature, hints: *hints,
  description: description Description value 0.description $marked.0 1 $doc, approval: *approval}
# A call that is given a name, a description and a function.
factory: {kind: tool, name: 0, description: 1, schema: $signature, handler: last 2, hints: *hints, approval: *approval}
# A chain of calls on a tool builder.
builder: {kind: tool, builder: true, name: name 0, description: description $doc, schema: *schema,
  handler: handler execute function, hints: *hints, approval: *approval}
# A function or data class that only its place makes a tool.
plain: {kind: tool, name: $function, description: $doc, schema: $signature}
# A variant of the enum that a call is decoded into. The enum's tag is one of calltags, and casings name its variants.
variant: {kind: tool, name: $class}
calltags: name tool tool_name
casings: {"": "", PascalCase: "", snake_case: snake, kebab-case: kebab, camelCase: camel, lowercase: lower}

# A row of a data file.
row:
  form:
    kind: tool
    name: name tool_name toolName identity.name metadata.name id
    description: description description.llm description.en desc metadata.description
    schema: inputSchema.json inputSchema input_schema parametersJsonSchema parameters params arguments args inputs schema
    hints: *hints
    approval: *approval
  # The keys whose text may name its module, function or class, and those that name a member of that module.
  code: handler module entrypoint entry_point implementation callable function func class class_path import_path
    script file path source extra.python.source
  member: function func function_name handler class class_name export method
  # The command that it runs, and the address that it calls.
  command: command cmd script shell run exec execution.command invocation.cli.command
  address: url endpoint request.url http.url invocation.http.url
  # Other words for a list of tools.
  holders: functions function_declarations functionDeclarations
  # Keys that say what a row does, where it has no schema.
  work: command cmd script shell run exec handler module entrypoint entry_point implementation callable function func
    class class_path import_path endpoint url request http method sql statement query template execution invocation
  # Keys and folders that make a file the record of a run, whose tools are defined elsewhere.
  recordings: usage choices created_at interactions fixtures __fixtures__ snapshots __snapshots__ cassettes recordings
  # Folders of texts for a user interface.
  translations: locale locales _locales i18n l10n translations
  # What takes in a whole folder, besides the listers of watching.yaml.
  embeds: go:embed include_dir RustEmbed read_dir WalkDir walk GetFiles EnumerateFiles listFiles getResources

# What a bridge makes a tool of: an operation of an OpenAPI document, a FastAPI route, and a function that Gradio serves.
operation: {kind: tool, name: name, description: description, schema: inputSchema, can: network_egress}
route: {kind: tool, name: operation_id, description: description $doc, schema: $signature}
event: {kind: tool, name: $function, description: api_description $doc, schema: $signature, handler: fn 0 1}
routemethods: get post put patch delete
routeadders: api_route add_api_route
eventmethods: api on Interface ChatInterface then success failure change input click double_click submit stop edit clear
  play pause end start_recording pause_recording stop_recording focus blur upload release select stream like
  example_select option_select load key_up apply delete tick undo retry expand collapse download copy
# Settings of a route or an event that keep it out of the API when they are false, or "private".
exposure: include_in_schema api_name show_api api_visibility

# Tools that a provider runs. The first whose type begins the written one counts.
hosted:
  - {type: shell, name: shell, can: code_execution}
  - {type: local_shell, name: local_shell, can: code_execution}
  - {type: bash_, name: bash, can: code_execution}
  - {type: code_interpreter, name: code_interpreter, can: code_execution}
  - {type: code_execution_, name: code_execution, can: code_execution}
  - {type: computer_use_preview, name: computer_use_preview, can: code_execution}
  - {type: computer_use_, name: computer_use, can: code_execution}
  - {type: computer, name: computer, can: code_execution}
  - {type: apply_patch, name: apply_patch, can: file_system_write}
  - {type: text_editor_, name: str_replace_based_edit_tool, can: file_system_write}
  - {type: web_fetch_, name: web_fetch, can: [network_egress, open_destination, untrusted_input]}
  - {type: web_search, name: web_search, can: [network_egress, untrusted_input]}

# The methods by which an object hands out its definition, and then runs.
definers: getToolDefinition getToolSpecification
runners: call execute
# The methods by which an object is a server of tools, whatever name it has.
listers: list_tools listTools

# Annotations that describe a function or a parameter, and those that name a function.
descriptivemarks: Description DescriptionAttribute Schema LLMDescription P ToolParam ToolArg McpToolParam
  KernelFunctionParameter doc
namingmarks: KernelFunction KernelFunctionAttribute McpServerTool McpServerToolAttribute

# Keys, besides those that end in "name", below which a record holds its name.
namekeys: function definition schema tool Tool
# Methods that put one record into a collection.
insertions: append push add
# A library function that starts with one of these words may add tools to the server that it is given.
installers: install register setup
# Methods that write to an SDK's private table of tools.
tablewriters: add_tool set update
# Settings by which an agent SDK is given tools, or something that may bring some. They count in camel case too.
equipment: tools toolset toolsets toolkits capabilities middleware mcp_servers code_executor code_execution_config
  harness sandbox middlewares builtin_tools tool_provider tool_providers
# Functions of agent SDKs that take such a setting and hand no tool to a model.
readers: convertToModelMessages convertToCoreMessages validateUIMessages safeValidateUIMessages toUIMessageStream
  wrapLanguageModel wrapProvider wrapImageModel wrapEmbeddingModel get_num_tokens_from_messages token_counter
  count_tokens countTokens createMCPClient experimental_createMCPClient add_conditional_edges addConditionalEdges
# The functions that parse data, the modules and objects that have them, and those whose text is only a default.
parsers: load loads safe_load full_load parse
formats: json JSON yaml YAML js-yaml json5 orjson ruamel.yaml
settings: getenv get

# The keys under which the APIs of models take a schema. With a name, a description and code, they make a record a tool.
modelschemakeys: parameters inputSchema input_schema parametersJsonSchema
# Other words for a tool, which count in the name of a project's own decorator if the project serves a model.
callablewords: action skill ability capability
# The words of a name such as FunctionCallback, which is a base of tools in a project that serves a model.
functionbasewords: function i base abstract agent llm ai call calling callback handler
# The methods by which a registry of tools takes one, and the first words of the functions that make one.
registrars: register add
makers: new define def create make build builder register add of from
# What else has a name, a description and a schema.
otherkinds: resource resources route routes endpoint endpoints workflow workflows event events
# Last words in the name of what makes a command that a person types.
commandwords: command subcommand cmd
# Words of a name that code falls back on when the real one is missing.
placeholders: unknown unnamed untitled anonymous
# Last words in the name of a collection.
tablewords: registry map table catalog catalogue list set functions
# The first words of a function that runs a tool by its name.
dispatchers: execute exec run call dispatch handle invoke process
# The names by which code that talks to a model takes the calls out of its reply.
replywords: tool_calls toolCalls ToolCalls getToolCalls tool_use tool_call_id toolCallId ToolCall ToolUse function_call
  functionCall functionCalls FunctionCall
# Last words of a name that make its bearer a part of a tool, or of a reply.
partwords: parameter parameters param params arg args argument arguments property properties field fields input option
  options result output response error format
# Words in the name of a class that holds commands, and of the constant that joins their names.
groupwords: group namespace
separatorwords: separator delimiter sep

# Words after "tool" in a name that leave its bearer a tool.
toolsuffixes: base def defs definition definitions spec specs config handler interface schema schemas descriptor impl
  attribute module entry metadata declaration factory info builder executor plugin function meta manifest list
# Words in the name of a decorator that observes a tool without making one.
observerwords: log trace traced track telemetry monitor instrument timed wrap safe observe validate requires require
# Words in the name of the method by which a tool tells a model how to call it, or hands out its whole definition.
schemawords: schema parameters params definition spec info declaration
definitionwords: definition spec schema info
# A record below one of these keys describes a parameter, or the form of an answer.
parameterkeys: parameters properties arguments args params inputs json_schema response_format
# What the SDKs of model providers call a tool's record.
functiontypes: FunctionDefinition FunctionDeclaration
# Parts of names in a project that runs tools through a protocol of its own.
ownprotocols: McpTool MCPTool AgentTool

# Agent SDKs of the languages that are not read, as their files name them.
othersdks: >-
  Langchain:: NeuronAI\ LLPhant\ package:mcp_dart package:dart_mcp package:genkit
  package:langchain package:dartantic_ai Hermes.Server Anubis.Server LangChain.Function
