- name: mcp
  language: python
  modules: [mcp, fastmcp]
  forms:
    - {kind: scope, api: &server [FastMCP, MCPServer, Server], name: name 0, tools: tools extensions providers, filter: include_tags exclude_tags transforms}
    - {kind: scope, api: [Apps, LocalProvider]}
    - {kind: list, api: Server, when: on_list_tools, handler: on_list_tools}
    - {kind: call, api: Server, when: on_call_tool, handler: on_call_tool}
    - {kind: tool, on: [FastMCP, MCPServer, Apps, LocalProvider], api: tool, loose: true, name: name name_or_fn 0 $function, description: description 2 $doc, schema: $signature, hints: annotations, handler: name_or_fn 0}
    - {kind: attach, on: *server, api: add_tool, loose: true, tools: 0 fn tool, name: name 1, description: description, hints: annotations}
    - {kind: tool, api: [Tool.from_function, FunctionTool.from_function], name: name 1 $function, description: description $doc, schema: $signature, hints: annotations, handler: fn 0}
    - {kind: tool, api: Tool.from_tool, name: name 0.name, description: description, handler: transform_fn 0}
    - {kind: tool, api: [tool, mcp_tool], name: name 0 $function, description: description $doc, schema: $signature, hints: annotations, handler: 0}
    - {kind: tool, api: [Tool, FunctionTool], name: name, description: description, schema: inputSchema input_schema parameters, hints: annotations, handler: fn}
    - {kind: base, api: Tool, name: name, description: description, schema: parameters, hints: annotations, handler: run}
    - {kind: list, on: *server, api: list_tools}
    - {kind: call, on: *server, api: call_tool}
    - {kind: list, on: *server, api: add_request_handler, when: 0, is: tools/list, handler: last}
    - {kind: call, on: *server, api: add_request_handler, when: 0, is: tools/call, handler: last}
    - {kind: mount, on: [FastMCP], api: [mount, import_server, add_provider], tools: server 0 1, prefix: namespace prefix 0 1, renames: tool_names}
    - {kind: attach, on: "*", api: [register_all, register_tools], target: mcp_server 0, tools: $self, prefix: prefix 1}
    - {kind: foreign, api: [FastMCP.as_proxy, FastMCP.from_client, create_proxy, FastMCPProxy, ProxyProvider,
       ToolTransform, Namespace, BM25SearchTransform, RegexSearchTransform, PromptsAsTools, ResourcesAsTools]}
    - {kind: foreign, bridges: openapi, api: [FastMCP.from_openapi, OpenAPIProvider, FastMCPOpenAPI], name: name, tools: openapi_spec 0, rewrite: operation, renames: mcp_names}
    - {kind: foreign, bridges: routes, api: FastMCP.from_fastapi, name: name 1, tools: app 0, rewrite: operation, renames: mcp_names}
    - {kind: foreign, on: [FastMCP], api: add_tool_transformation}
    - {kind: tool, api: CodeMode, name: execute_tool_name =execute, can: code_execution}
    - {kind: tool, serves: resource, on: &high [FastMCP, MCPServer, Apps, LocalProvider], api: resource, loose: true, name: name $function, description: description $doc, schema: $signature}
    - {kind: tool, serves: prompt, on: *high, api: prompt, loose: true, name: name name_or_fn 0 $function, description: description 2 $doc, schema: $signature, handler: name_or_fn 0}
    - {kind: tool, serves: resource, api: [Resource.from_function, FunctionResource.from_function, ResourceTemplate.from_function], name: name 2 $function, description: description $doc, schema: $signature, handler: fn 0}
    - {kind: tool, serves: prompt, api: [Prompt.from_function, FunctionPrompt.from_function], name: name 1 $function, description: description $doc, schema: $signature, handler: fn 0}
    - {kind: tool, serves: resource, api: [Resource, ResourceTemplate, FunctionResource, TextResource, BinaryResource, FileResource, DirectoryResource, HttpResource], name: name uri, description: description, handler: fn}
    - {kind: tool, serves: prompt, api: Prompt, name: name, description: description, handler: fn}
    - {kind: attach, serves: resource, on: *high, api: [add_resource, add_template], tools: 0 resource template}
    - {kind: attach, serves: prompt, on: *high, api: add_prompt, tools: 0 prompt}
    - {kind: list, serves: resource, on: Server, api: [list_resources, list_resource_templates]}
    - {kind: call, serves: resource, on: Server, api: read_resource}
    - {kind: list, serves: prompt, on: Server, api: list_prompts}
    - {kind: call, serves: prompt, on: Server, api: get_prompt}
    - {kind: list, serves: resource, api: Server, when: on_list_resources, handler: on_list_resources}
    - {kind: list, serves: resource, api: Server, when: on_list_resource_templates, handler: on_list_resource_templates}
    - {kind: call, serves: resource, api: Server, when: on_read_resource, handler: on_read_resource}
    - {kind: list, serves: prompt, api: Server, when: on_list_prompts, handler: on_list_prompts}
    - {kind: call, serves: prompt, api: Server, when: on_get_prompt, handler: on_get_prompt}
    - {kind: control, decides: startup, api: [stdio_server, SseServerTransport, StreamableHTTPSessionManager, StreamableHTTPServerTransport, websocket_server]}

- name: fastapi-mcp
  language: python
  modules: [fastapi_mcp]
  forms:
    - {kind: foreign, bridges: routes, api: [FastApiMCP, add_mcp_server], name: name, tools: fastapi app 0}

- name: langchain
  language: python
  modules: [langchain, langchain_core, langchain_community, langchain_experimental, langchain_classic, langchain_mcp_adapters, langgraph, langgraph_supervisor, deepagents]
  forms:
    - {kind: tool, api: tool, name: name_or_callable 0 $function, description: description $doc, schema: args_schema $signature, handler: runnable 0 1}
    - {kind: tool, api: [Tool, StructuredTool], name: name 0, description: description 2, schema: args_schema, handler: func coroutine 1}
    - {kind: tool, api: Tool.from_function, name: name 1, description: description 2, schema: args_schema, handler: func coroutine 0}
    - {kind: tool, api: StructuredTool.from_function, name: name 2 $function, description: description 3 $doc, schema: args_schema $signature, handler: func coroutine 0 1}
    - {kind: tool, api: create_retriever_tool, name: name 1, description: description 2}
    - {kind: tool, on: "*", target: none, api: as_tool, when: name, name: name, description: description, schema: args_schema}
    - {kind: base, api: [BaseTool, StructuredTool, Tool], name: name, description: description, schema: args_schema $signature, handler: _run _arun}
    - {kind: scope, agent: true, api: [create_agent, create_react_agent, create_tool_calling_agent, create_openai_tools_agent, create_openai_functions_agent, create_structured_chat_agent],
       name: name, tools: tools 1, filter: middleware interrupt_before}
    - {kind: scope, agent: true, api: [ToolNode, initialize_agent], tools: tools 0}
    - {kind: scope, agent: true, api: [AgentExecutor, AgentExecutor.from_agent_and_tools, create_deep_agent, create_supervisor], name: name, tools: tools, filter: middleware interrupt_on}
    - {kind: attach, agent: true, on: "*", api: [bind_tools, bind_functions], loose: true, tools: tools 0}
    - {kind: foreign, api: MultiServerMCPClient.get_tools}
    - {kind: foreign, api: [load_mcp_tools, OpenAPIToolkit, create_openapi_agent, load_tools,
       create_deep_agent, create_sql_agent, create_pandas_dataframe_agent, create_csv_agent, create_python_agent]}
    - {kind: prebuilt, api: ShellTool, name: name, names: terminal, can: code_execution, approval: ask_human_input}
    - {kind: tool, api: ShellToolMiddleware, name: tool_name =shell, can: code_execution}
    - {kind: prebuilt, api: PythonREPLTool, name: name, names: Python_REPL, can: code_execution}
    - {kind: prebuilt, api: PythonAstREPLTool, name: name, names: python_repl_ast, can: code_execution}
    - {kind: prebuilt, api: [SQLDatabaseToolkit, QuerySQLDatabaseTool, QuerySQLDataBaseTool], names: sql_db_query, can: [database_read, database_write]}
    - {kind: prebuilt, api: SQLDatabaseToolkit, names: [sql_db_schema, sql_db_list_tables, sql_db_query_checker], can: database_read}
    - {kind: prebuilt, api: [RequestsToolkit, RequestsGetTool], names: requests_get, can: &browse [network_egress, open_destination, untrusted_input]}
    - {kind: prebuilt, api: [RequestsToolkit, RequestsPostTool], names: requests_post, can: &send [network_egress, open_destination, network_write]}
    - {kind: prebuilt, api: [RequestsToolkit, RequestsPatchTool], names: requests_patch, can: *send}
    - {kind: prebuilt, api: [RequestsToolkit, RequestsPutTool], names: requests_put, can: *send}
    - {kind: prebuilt, api: [RequestsToolkit, RequestsDeleteTool], names: requests_delete, can: *send}
    - {kind: prebuilt, api: [FileManagementToolkit, ReadFileTool], filter: selected_tools, names: read_file, can: file_system_read}
    - {kind: prebuilt, api: [FileManagementToolkit, WriteFileTool], filter: selected_tools, names: write_file, can: file_system_write}
    - {kind: prebuilt, api: [FileManagementToolkit, DeleteFileTool], filter: selected_tools, names: file_delete, can: file_system_delete}
    - {kind: prebuilt, api: FileManagementToolkit, filter: selected_tools, names: [copy_file, move_file], can: file_system_write}
    - {kind: prebuilt, api: FileManagementToolkit, filter: selected_tools, names: [file_search, list_directory], can: file_system_read}
    - {kind: prebuilt, api: PlayWrightBrowserToolkit, names: navigate_browser, can: *browse}
    - {kind: prebuilt, api: PlayWrightBrowserToolkit, names: [click_element, extract_text, extract_hyperlinks, get_elements, current_webpage, previous_webpage], can: untrusted_input}
    - {kind: prebuilt, api: E2BDataAnalysisTool, names: e2b_data_analysis, can: code_execution}
    - {kind: prebuilt, api: BearlyInterpreterTool, names: bearly_interpreter, can: code_execution}
    - {kind: prebuilt, api: ExecPython, names: riza_exec_python, can: code_execution}
    - {kind: prebuilt, api: ExecJavaScript, names: riza_exec_javascript, can: code_execution}
    # Without a backend, a deep agent's files are only part of its state.
    - {kind: prebuilt, api: &files [create_deep_agent, FilesystemMiddleware], when: backend, names: [ls, read_file, glob, grep], can: file_system_read}
    - {kind: prebuilt, api: *files, when: backend, names: [write_file, edit_file], can: file_system_write}
    - {kind: prebuilt, api: *files, when: backend, names: execute, can: code_execution}
    - {kind: prebuilt, api: FilesystemFileSearchMiddleware, names: [glob_search, grep_search], can: file_system_read}

- name: genkit
  language: python
  modules: [genkit]
  forms:
    - {kind: tool, on: Genkit, target: none, api: [tool, define_interrupt], rewrite: basename, name: name 0 $function, description: description 1 $doc, schema: $signature}
    - {kind: tool, api: tool, rewrite: basename, name: name $function, description: description $doc, schema: $signature, handler: 0}
    - {kind: scope, agent: true, on: Genkit, api: [generate, generate_stream, define_prompt], tools: tools}

- name: openai-agents
  language: python
  modules: [agents]
  forms:
    - {kind: tool, api: [function_tool, tool], name: name_override $function, description: description_override $doc, schema: $signature, handler: 0, approval: needs_approval}
    - {kind: tool, api: [FunctionTool, CustomTool], name: name 0, description: description 1, schema: params_json_schema 2, handler: on_invoke_tool 3, approval: needs_approval}
    - {kind: tool, on: [Agent, RealtimeAgent, SandboxAgent], target: none, api: as_tool, derive: lower, name: tool_name 0 $self.name, description: tool_description 1, approval: needs_approval, reaches: $self}
    - {kind: scope, agent: true, api: [Agent, RealtimeAgent], name: name 0, tools: tools mcp_servers, reaches: handoffs, pattern: "transfer_to_{name}", derive: lower}
    - {kind: scope, agent: true, api: SandboxAgent, name: name 0, tools: tools mcp_servers capabilities, reaches: handoffs, pattern: "transfer_to_{name}", derive: lower}
    - {kind: scope, agent: true, on: [Agent, RealtimeAgent, SandboxAgent], api: clone, when: &given tools mcp_servers capabilities, name: name, tools: *given}
    - {kind: group, api: tool_namespace, tools: tools}
    - {kind: group, api: [handoff, realtime_handoff], reaches: agent 0, name: tool_name_override}
    - {kind: foreign, api: [MCPServerStdio, MCPServerSse, MCPServerStreamableHttp, HostedMCPTool]}
    - {kind: prebuilt, api: ShellTool, name: name, names: shell, can: code_execution, approval: needs_approval}
    - {kind: prebuilt, api: LocalShellTool, names: local_shell, can: code_execution}
    - {kind: prebuilt, api: ApplyPatchTool, name: name, names: apply_patch, can: file_system_write, approval: needs_approval}
    - {kind: prebuilt, api: CodeInterpreterTool, names: code_interpreter, can: code_execution}
    - {kind: prebuilt, api: ComputerTool, names: computer_use_preview, can: code_execution}
    - {kind: prebuilt, api: WebSearchTool, names: web_search, can: &search [network_egress, untrusted_input]}
    - {kind: prebuilt, api: [Shell, SandboxAgent, Capabilities.default], unless: capabilities, names: [exec_command, write_stdin], can: code_execution}
    - {kind: prebuilt, api: [Filesystem, SandboxAgent, Capabilities.default], unless: capabilities, names: apply_patch, can: file_system_write}
    - {kind: prebuilt, api: [Filesystem, SandboxAgent, Capabilities.default], unless: capabilities, names: view_image, can: file_system_read}
    - {kind: prebuilt, api: Compaction}

- name: claude-agent-sdk
  language: python
  modules: [claude_agent_sdk, claude_code_sdk]
  forms:
    - {kind: tool, api: tool, name: name 0, description: description 1, schema: input_schema 2, hints: annotations 3}
    - {kind: scope, api: create_sdk_mcp_server, name: name 0, tools: tools 2}
    - {kind: scope, agent: true, keyed: true, api: [ClaudeAgentOptions, ClaudeCodeOptions], tools: mcp_servers, pattern: "mcp__{prefix}__{name}",
       filter: tools allowed_tools disallowed_tools permission_mode can_use_tool}
    - {kind: foreign, api: [query, ClaudeSDKClient]}

- name: pydantic-ai
  language: python
  modules: [pydantic_ai]
  forms:
    - {kind: scope, agent: true, api: Agent, name: name, tools: tools toolsets mcp_servers builtin_tools native_tools capabilities, filter: prepare_tools}
    - {kind: scope, agent: true, api: [FunctionToolset, Capability], name: id, tools: tools 0, approval: requires_approval}
    - {kind: tool, on: [Agent, FunctionToolset, Capability], api: [tool, tool_plain], name: name $function, description: description $doc, schema: $signature, handler: 0, approval: requires_approval}
    - {kind: tool, on: FunctionToolset, api: add_function, name: name 2 $function, description: description $doc, schema: $signature, handler: func 0, approval: requires_approval}
    - {kind: attach, on: FunctionToolset, api: add_tool, tools: 0}
    - {kind: attach, on: Agent, api: [run, run_sync, run_stream, iter], tools: toolsets}
    - {kind: tool, api: Tool, name: name $function, description: description $doc, schema: $signature, handler: function 0, approval: requires_approval}
    - {kind: tool, api: Tool.from_schema, name: name 1, description: description 2, schema: json_schema 3, handler: function 0}
    - {kind: group, on: "*", api: prefixed, tools: $self, prefix: prefix 0}
    - {kind: group, on: "*", api: renamed, tools: $self, renames: name_map 0, keyed: true}
    - {kind: group, on: "*", api: [filtered, prepared], tools: $self}
    - {kind: group, on: "*", api: approval_required, tools: $self, approval: approval_required_func 0 =true}
    - {kind: group, api: PrefixedToolset, tools: wrapped 0, prefix: prefix 1}
    - {kind: group, api: CombinedToolset, tools: toolsets 0}
    - {kind: foreign, api: [MCP, MCPToolset, load_mcp_toolsets, MCPServerTool, MCPServerStdio, MCPServerSSE, MCPServerHTTP, MCPServerStreamableHTTP, LangChainToolset]}
    - {kind: foreign, api: Agent.toolset}
    - {kind: prebuilt, api: CodeExecutionTool, names: code_execution, can: code_execution}
    - {kind: prebuilt, api: WebFetchTool, names: web_fetch, can: *browse}
    - {kind: control, decides: instructions, on: Agent, api: [system_prompt, instructions]}
    - {kind: control, decides: guardrail, on: Agent, api: output_validator}
    - {kind: prebuilt, api: WebSearchTool, names: web_search, can: *search}
    - {kind: prebuilt, api: [Thinking, Hooks, Instrumentation, PrepareTools, ProcessHistory, HistoryProcessor]}

- name: google-adk
  language: python
  modules: [google.adk]
  forms:
    - {kind: scope, agent: true, api: [Agent, LlmAgent, SequentialAgent, ParallelAgent, LoopAgent], name: name, tools: tools code_executor, reaches: sub_agents, filter: before_tool_callback}
    - {kind: tool, api: [FunctionTool, LongRunningFunctionTool], name: $function, description: $doc, schema: $signature, handler: func 0, approval: require_confirmation}
    - {kind: tool, api: AgentTool, name: agent.name 0.name, description: agent.description 0.description, reaches: agent 0}
    - {kind: tool, api: [CrewaiTool, LangchainTool], name: name tool.name 0.name, description: description}
    - {kind: base, api: BaseTool, name: name, description: description, handler: run_async}
    - {kind: foreign, api: [McpToolset, MCPToolset, MCPToolset.from_server, OpenAPIToolset, APIHubToolset, ApplicationIntegrationToolset, ComputerUseToolset]}
    - {kind: prebuilt, api: ExecuteBashTool, names: execute_bash, can: code_execution, approval: =true}
    - {kind: prebuilt, api: BigQueryToolset, names: execute_sql, can: [database_read, database_write]}

# The tool of crewai.project marks a factory, not a tool.
- name: crewai
  language: python
  modules: [crewai.tools, crewai_tools]
  forms:
    - {kind: tool, api: tool, rewrite: snake, since: crewai 1.9, name: 0 $function, description: $doc, schema: $signature, handler: 0}

- name: crewai
  language: python
  modules: [crewai, crewai_tools]
  forms:
    - {kind: base, api: [BaseTool, RagTool], rewrite: snake, since: crewai 1.9, name: name, description: description, schema: args_schema $signature, handler: _run}
    - {kind: scope, agent: true, api: [Agent, Task], tools: tools mcps apps, filter: allow_delegation allow_code_execution}
    - {kind: foreign, api: MCPServerAdapter}
    - {kind: prebuilt, api: FileWriterTool, names: file_writer_tool, can: file_system_write}
    - {kind: prebuilt, api: FileReadTool, since: crewai 1.9, names: read_a_files_content, can: file_system_read}
    - {kind: prebuilt, api: DirectoryReadTool, since: crewai 1.9, names: list_files_in_directory, can: file_system_read}
    - {kind: prebuilt, api: NL2SQLTool, names: nl2sql_tool, can: [database_read, database_write]}
    - {kind: prebuilt, api: ScrapeWebsiteTool, since: crewai 1.9, names: read_website_content, can: *browse}
    - {kind: prebuilt, api: CodeInterpreterTool, names: code_interpreter, can: code_execution}
    - {kind: prebuilt, api: E2BExecTool, names: e2b_sandbox_exec, can: code_execution}
    - {kind: prebuilt, api: E2BPythonTool, names: e2b_sandbox_python, can: code_execution}
    - {kind: prebuilt, api: DaytonaExecTool, names: daytona_sandbox_exec, can: code_execution}
    - {kind: prebuilt, api: DaytonaPythonTool, names: daytona_sandbox_python, can: code_execution}

- name: smolagents
  language: python
  modules: [smolagents]
  forms:
    - {kind: tool, api: tool, name: $function, description: $doc, schema: $signature, handler: 0}
    - {kind: base, api: Tool, name: name, description: description, schema: inputs, handler: forward}
    - {kind: tool, api: Tool.from_space, name: name 1, description: description 2}
    - {kind: scope, agent: true, api: [CodeAgent, ToolCallingAgent], name: name, tools: tools 0, reaches: managed_agents, pattern: "{name}", filter: add_base_tools additional_authorized_imports}
    - {kind: foreign, api: [CodeAgent, ToolCollection.from_mcp, ToolCollection.from_hub, MCPClient, load_tool, Tool.from_hub, Tool.from_code, Tool.from_langchain]}
    - {kind: prebuilt, api: PythonInterpreterTool, names: python_interpreter, can: code_execution}
    - {kind: prebuilt, api: VisitWebpageTool, names: visit_webpage, can: *browse}
    - {kind: prebuilt, api: [DuckDuckGoSearchTool, GoogleSearchTool, WebSearchTool, ApiWebSearchTool], names: web_search, can: [network_egress, untrusted_input]}

- name: llamaindex
  language: python
  modules: [llama_index]
  forms:
    - {kind: tool, api: FunctionTool.from_defaults, name: tool_metadata.name name 1 $function, description: tool_metadata.description description 2 $doc, schema: fn_schema $signature, handler: fn async_fn 0}
    - {kind: tool, api: [FunctionTool, QueryEngineTool, RetrieverTool], name: metadata.name 1.name metadata.1 1.1, description: metadata.description 1.description metadata.0 1.0, handler: fn}
    - {kind: tool, api: QueryEngineTool.from_defaults, name: name 1 =query_engine_tool, description: description 2}
    - {kind: base, api: BaseToolSpec, name: spec_functions, tools: spec_functions}
    - {kind: group, on: "*", api: to_tool_list, tools: $self}
    - {kind: scope, agent: true, api: [FunctionAgent, ReActAgent, CodeActAgent, ReActAgent.from_tools, OpenAIAgent.from_tools, FunctionCallingAgent.from_tools, FunctionCallingAgentWorker.from_tools, AgentWorkflow.from_tools_or_functions],
       name: name, tools: tools tools_or_functions 0}
    - {kind: foreign, api: [McpToolSpec, OpenAPIToolSpec, CodeActAgent]}
    - {kind: prebuilt, api: CodeInterpreterToolSpec, names: code_interpreter, can: code_execution}
    - {kind: prebuilt, api: DatabaseToolSpec, names: load_data, can: [database_read, database_write]}
    - {kind: prebuilt, api: DatabaseToolSpec, names: [describe_tables, list_tables], can: database_read}
    - {kind: prebuilt, api: RequestsToolSpec, names: get_request, can: *browse}
    - {kind: prebuilt, api: RequestsToolSpec, names: [post_request, put_request, patch_request, delete_request], can: *send}

- name: autogen
  language: python
  modules: [autogen, autogen_core, autogen_agentchat, autogen_ext, ag2]
  forms:
    - {kind: tool, api: FunctionTool, name: name 2 $function, description: description 1, schema: $signature, handler: func 0}
    - {kind: base, api: BaseTool, name: name 2, description: description 3, schema: args_type 0, handler: run}
    - {kind: tool, api: AgentTool, name: agent.name 0.name 0.0, reaches: agent 0}
    - {kind: tool, api: [TeamTool], name: name 1, description: description 2}
    - {kind: tool, api: HttpTool, name: name 0, description: description, can: network_egress}
    - {kind: scope, agent: true, api: &autogen [AssistantAgent, ConversableAgent, UserProxyAgent, Agent], name: name 0, tools: tools functions workbench, reaches: handoffs, pattern: "transfer_to_{name}", derive: lower}
    - {kind: tool, on: *autogen, api: register_for_llm, loose: true, name: name $function, description: description $doc, schema: $signature}
    - {kind: tool, api: register_function, target: caller, name: name $function, description: description $doc, schema: $signature, handler: f 0}
    - {kind: tool, api: [tool, Tool], name: name 0 $function, description: description $doc, schema: $signature, handler: func_or_tool 0}
    - {kind: attach, agent: true, on: [tool, Tool], api: [register_for_llm, register_tool], target: agent 0, tools: $self}
    - {kind: foreign, api: [McpWorkbench, mcp_server_tools, CodeExecutorAgent]}
    - {kind: prebuilt, api: PythonCodeExecutionTool, names: CodeExecutor, can: code_execution}
    - {kind: prebuilt, api: SandboxShellTool, names: run_shell_command, can: code_execution}

- name: semantic-kernel
  language: python
  modules: [semantic_kernel]
  forms:
    - {kind: tool, api: kernel_function, name: name $function, description: description $doc, schema: $signature, handler: 0}
    - {kind: scope, agent: true, api: [Kernel, ChatCompletionAgent, AzureAIAgent], name: name, tools: plugins, prefix: $class, pattern: "{prefix}-{name}"}
    - {kind: attach, agent: true, on: Kernel, api: add_plugin, tools: plugin 0, prefix: plugin_name 1 $class, pattern: "{prefix}-{name}"}
    - {kind: attach, agent: true, on: Kernel, api: add_function, tools: function 1, prefix: plugin_name 0, pattern: "{prefix}-{name}"}
    - {kind: foreign, api: [MCPStdioPlugin, MCPSsePlugin, MCPStreamableHttpPlugin, MCPWebsocketPlugin]}
    - {kind: foreign, on: Kernel, api: add_plugin_from_openapi}
    - {kind: prebuilt, api: HttpPlugin, names: getAsync, can: *browse}
    - {kind: prebuilt, api: HttpPlugin, names: [postAsync, putAsync, deleteAsync], can: *send}
    - {kind: prebuilt, api: SessionsPythonTool, names: execute_code, can: code_execution}

- name: agent-framework
  language: python
  modules: [agent_framework]
  forms:
    - {kind: tool, api: [tool, ai_function], name: name $function, description: description $doc, schema: schema $signature, handler: 0, approval: approval_mode}
    - {kind: tool, api: [FunctionTool, AIFunction], name: name, description: description, schema: input_model $signature, handler: func, approval: approval_mode}
    - {kind: tool, on: [Agent, ChatAgent, create_agent, as_agent], target: none, api: as_tool, derive: underscore, name: name $self.name, description: description, approval: approval_mode, reaches: $self}
    - {kind: scope, agent: true, api: [Agent, ChatAgent, RawAgent, create_harness_agent], name: name, tools: tools}
    - {kind: scope, agent: true, on: "*", api: [create_agent, as_agent], name: name, tools: tools}
    - {kind: foreign, api: [MCPStdioTool, MCPStreamableHTTPTool, MCPWebsocketTool, HostedMCPTool, SkillsProvider, create_harness_agent]}
    - {kind: prebuilt, on: "*", api: get_code_interpreter_tool, names: code_interpreter, can: code_execution}
    - {kind: prebuilt, on: "*", api: get_shell_tool, names: shell, can: code_execution}
    - {kind: prebuilt, api: [LocalShellTool, DockerShellTool], names: run_shell, can: code_execution}
    - {kind: attach, agent: true, on: [Agent, ChatAgent, create_agent, as_agent], api: [run, run_stream], tools: tools}

- name: azure-ai-agents
  language: python
  modules: [azure.ai.agents, azure.ai.projects]
  forms:
    - {kind: scope, agent: true, api: [FunctionTool, AsyncFunctionTool], tools: functions 0}
    - {kind: attach, agent: true, on: [FunctionTool, AsyncFunctionTool], api: add_functions, tools: extra_functions 0}
    - {kind: tool, api: FunctionTool, when: name, name: name, description: description, schema: parameters}
    - {kind: scope, agent: true, on: "*", api: create_agent, name: name, tools: tools toolset}
    - {kind: scope, agent: true, api: PromptAgentDefinition, tools: tools}
    - {kind: foreign, api: [McpTool, MCPTool, OpenApiTool, OpenApiAgentTool, AzureFunctionTool, ConnectedAgentTool]}
    - {kind: prebuilt, api: CodeInterpreterTool, names: code_interpreter, can: code_execution}

- name: strands
  language: python
  modules: [strands, strands_tools]
  forms:
    - {kind: tool, api: tool, name: name $function, description: description $doc, schema: inputSchema $signature, handler: 0}
    - {kind: scope, agent: true, api: Agent, name: name, tools: tools}
    - {kind: foreign, api: Agent, when: load_tools_from_directory, is: "true"}
    - {kind: foreign, api: MCPClient.list_tools_sync}
    - {kind: prebuilt, api: [shell, python_repl, use_computer, cron, load_tool, mcp_client], name: $function, can: code_execution}
    - {kind: prebuilt, api: [file_write, editor], name: $function, can: file_system_write}
    - {kind: prebuilt, api: http_request, name: $function, can: *send}
    - {kind: prebuilt, api: use_aws, name: $function, can: [cloud_read, cloud_write]}
    - {kind: prebuilt, api: environment, name: $function, can: read_secrets}

- name: agno
  language: python
  modules: [agno, phi]
  forms:
    - {kind: tool, api: tool, name: name $function, description: description $doc, schema: $signature, handler: 0, approval: requires_confirmation}
    - {kind: scope, agent: true, api: [Agent, Team, Assistant], name: name, tools: tools, reaches: members team}
    - {kind: base, api: Toolkit, name: tools, tools: tools}
    - {kind: attach, agent: true, on: Toolkit, api: register, tools: 0, name: name 1}
    - {kind: foreign, api: [MCPTools, MultiMCPTools]}
    - {kind: prebuilt, api: ShellTools, names: run_shell_command, can: code_execution}
    - {kind: prebuilt, api: CodingTools, names: run_shell, can: code_execution}
    - {kind: prebuilt, api: PythonTools, filter: include_tools, names: [run_python_code, save_to_file_and_run, pip_install_package], can: code_execution}
    - {kind: prebuilt, api: SQLTools, names: run_sql_query, can: [database_read, database_write]}
    - {kind: prebuilt, api: [PostgresTools, DuckDbTools], names: run_query, can: [database_read, database_write]}
    - {kind: prebuilt, api: FileTools, filter: include_tools, names: [save_file, delete_file], can: file_system_write}
    - {kind: prebuilt, api: CustomApiTools, names: make_request, can: *send}
    - {kind: prebuilt, api: DockerTools, filter: include_tools, names: [run_container, exec_in_container], can: code_execution}

- name: livekit-agents
  language: python
  modules: [livekit.agents]
  forms:
    - {kind: tool, api: [function_tool, ai_callable], name: name raw_schema.name $function, description: description raw_schema.description $doc, schema: raw_schema.parameters $signature, handler: 0}
    - {kind: foreign, api: [MCPServerHTTP, MCPServerStdio]}

- name: haystack
  language: python
  modules: [haystack, haystack_integrations]
  forms:
    - {kind: scope, agent: true, api: [Agent, ToolInvoker], tools: tools}
    - {kind: group, api: Toolset, tools: tools 0}
    - {kind: foreign, api: [MCPTool, MCPToolset]}
    - {kind: tool, api: [tool, create_tool_from_function], name: name 1 $function, description: description 2 $doc, schema: $signature, handler: function 0}
    - {kind: tool, api: [Tool, ComponentTool], name: name, description: description, schema: parameters, handler: function}

- name: dspy
  language: python
  modules: [dspy]
  forms:
    - {kind: scope, agent: true, api: [ReAct, ReActV2, CodeAct], tools: tools 1}
    - {kind: scope, agent: true, api: RLM, tools: tools}
    # These run the code that the model writes, with no tool for it.
    - {kind: foreign, api: [RLM, CodeAct, ProgramOfThought]}
    - {kind: tool, api: Tool, name: name 1 $function, description: desc 2 $doc, schema: $signature, handler: func 0}
    - {kind: foreign, api: Tool.from_mcp_tool}

- name: camel
  language: python
  modules: [camel]
  forms:
    - {kind: scope, agent: true, api: ChatAgent, tools: tools external_tools}
    - {kind: tool, api: FunctionTool, name: openai_tool_schema.function.name $function, description: $doc, schema: $signature, handler: func 0}
    - {kind: foreign, api: MCPToolkit}
    - {kind: prebuilt, api: CodeExecutionToolkit, names: [execute_code, execute_command], can: code_execution}
    - {kind: prebuilt, api: TerminalToolkit, names: [shell_exec, shell_write_to_process], can: code_execution}

- name: qwen-agent
  language: python
  modules: [qwen_agent]
  forms:
    - {kind: scope, agent: true, api: [Assistant, FnCallAgent, ReActChat], name: name, tools: function_list 0}
    - {kind: tool, api: register_tool, name: name 0}
    - {kind: base, api: BaseTool, when: name, name: name, description: description, schema: parameters, handler: call}

- name: agency-swarm
  language: python
  modules: [agency_swarm]
  forms:
    - {kind: scope, agent: true, api: Agent, name: name, tools: tools}
    - {kind: tool, api: function_tool, name: name_override $function, description: description_override $doc, schema: $signature, handler: 0}
    - {kind: base, api: BaseTool, name: __name__, description: $doc, handler: run}

- name: agentscope
  language: python
  modules: [agentscope]
  forms:
    - {kind: scope, agent: true, api: Toolkit, tools: tools}
    - {kind: attach, agent: true, on: Toolkit, api: register_tool_function, tools: tool_func 0, name: func_name}
    - {kind: tool, api: FunctionTool, name: name $function, description: description $doc, schema: $signature, handler: func 0}
    - {kind: foreign, on: Toolkit, api: register_mcp_client}

- name: beeai
  language: python
  modules: [beeai_framework]
  forms:
    - {kind: scope, agent: true, api: [RequirementAgent, ReActAgent, ToolCallingAgent], name: name, tools: tools}
    - {kind: tool, api: tool, name: name $function, description: description $doc, schema: input_schema $signature, handler: 0}
    - {kind: base, api: Tool, name: name, description: description, schema: input_schema, handler: _run}

- name: copilot-sdk
  language: python
  modules: [copilot]
  forms:
    - {kind: tool, api: define_tool, name: name 0 $function, description: description, schema: params_type, handler: handler}
    - {kind: foreign, on: CopilotClient, api: create_session}

- name: gradio
  language: python
  modules: [gradio]
  forms:
    - {kind: foreign, bridges: events, on: "*", api: launch, when: mcp_server, is: "true"}
    - {kind: foreign, bridges: events, api: mount_gradio_app, when: mcp_server}

- name: openhands
  language: python
  modules: [openhands.sdk, openhands.tools]
  forms:
    - {kind: foreign, api: [Agent, get_default_agent, register_tool]}

- name: browser-use
  language: python
  modules: [browser_use]
  forms:
    - {kind: scope, agent: true, api: &browser [Tools, Controller]}
    - {kind: tool, on: *browser, api: action, name: $function, description: description 0, schema: param_model $signature}
    - {kind: foreign, api: Agent}

- name: pipecat
  language: python
  modules: [pipecat]
  forms:
    - {kind: scope, agent: true, api: ToolsSchema, tools: standard_tools 0}
    - {kind: tool, api: FunctionSchema, name: name 0, description: description 1, schema: properties 2, handler: handler}

- name: powertools
  language: python
  modules: [aws_lambda_powertools]
  forms:
    - {kind: scope, api: BedrockAgentFunctionResolver}
    - {kind: tool, on: BedrockAgentFunctionResolver, api: tool, name: name 0 $function, description: description 1, schema: $signature}
    - {kind: foreign, api: BedrockAgentResolver}

- name: azure-functions
  language: python
  modules: [azure.functions]
  forms:
    - {kind: tool, on: &azure [FunctionApp, Blueprint], target: none, published: true, api: mcp_tool, name: $function, description: $doc, schema: $signature}
    - {kind: tool, on: *azure, target: none, published: true, api: mcp_tool_trigger, name: tool_name 1, description: description 2, schema: tool_properties 3}
    - {kind: tool, on: *azure, target: none, published: true, api: generic_trigger, when: type, is: mcpToolTrigger, name: toolName, description: description, schema: toolProperties}

- name: openai
  language: python
  modules: [openai, litellm, swarm]
  forms:
    - {kind: literal, when: type, is: function, name: function.name name, description: function.description description, schema: function.parameters parameters}
    - {kind: tool, api: pydantic_function_tool, name: name $function, description: description $doc, schema: $signature, handler: model 0}
    - {kind: tool, api: [FunctionDefinition, FunctionToolParam, ChatCompletionToolParamFunctionChunk], name: name, description: description, schema: parameters}
    - {kind: scope, agent: true, on: [completions, responses, assistants], api: [create, parse, stream], tools: tools functions}
    - {kind: scope, agent: true, api: [completion, acompletion], tools: tools functions}
    - {kind: scope, agent: true, api: Agent, name: name, tools: functions}

- name: anthropic
  language: python
  modules: [anthropic]
  forms:
    - {kind: literal, when: input_schema, name: name, description: description, schema: input_schema}
    - {kind: tool, api: [beta_tool, beta_async_tool], name: name $function, description: description $doc, schema: $signature, handler: 0}
    - {kind: tool, api: ToolParam, name: name, description: description, schema: input_schema}
    - {kind: scope, agent: true, on: messages, api: [create, stream, tool_runner], tools: tools mcp_servers}

- name: gemini
  language: python
  modules: [google.genai, google.generativeai, vertexai]
  forms:
    - {kind: literal, when: function_declarations, tools: function_declarations}
    - {kind: tool, api: FunctionDeclaration, name: name, description: description, schema: parameters parameters_json_schema}
    - {kind: prebuilt, api: Tool, when: code_execution, names: code_execution, can: code_execution}
    - {kind: scope, agent: true, on: [models, chats], api: [generate_content, generate_content_stream, create], when: config.tools, tools: config.tools}
    - {kind: tool, api: [FunctionDeclaration.from_callable, FunctionDeclaration.from_func], name: $function, description: $doc, schema: $signature, handler: callable 0}
    - {kind: group, api: Tool, when: function_declarations, tools: function_declarations}
    - {kind: scope, agent: true, api: [GenerateContentConfig, LiveConnectConfig, GenerativeModel], tools: tools}

- name: ollama
  language: python
  modules: [ollama]
  forms:
    - {kind: scope, agent: true, api: chat, tools: tools}

- name: bedrock
  language: python
  forms:
    - {kind: literal, when: toolSpec, name: toolSpec.name, description: toolSpec.description, schema: toolSpec.inputSchema.json}
