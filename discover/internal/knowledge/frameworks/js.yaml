- name: mcp
  language: typescript
  modules: ["@modelcontextprotocol/sdk", "@modelcontextprotocol/server", "@modelcontextprotocol/ext-apps", mcp-handler, "@vercel/mcp-adapter", mcp-lite, mcp-use, tmcp]
  forms:
    - {kind: scope, api: [McpServer, Server, MCPServer, createMCPServer], name: 0.name 0}
    - {kind: scope, api: [createMcpHandler, createMcpRouteHandler, experimental_createMcpHandler], callback: McpServer, name: 1.serverInfo.name}
    - {kind: tool, on: &server [McpServer, Server, MCPServer, createMCPServer], api: tool, loose: true, when: 1.handler, unless: 2 0.name, name: 0,
       description: 1.description, schema: 1.inputSchema, hints: 1.annotations, handler: 1.handler 1}
    - {kind: tool, on: *server, api: tool, loose: true, name: 0.name 0, description: 0.description 1.description 1,
       schema: 0.schema 0.inputs 1.inputSchema 1 2, hints: 0.annotations 1.annotations 1 2 3, handler: 0.cb 1.handler last 2 3}
    - {kind: tool, on: *server, api: [registerTool, registerToolTask], loose: true, name: 0, description: 1.description, schema: 1.inputSchema, hints: 1.annotations, handler: 2}
    - {kind: tool, api: defineTool, name: 0.name, description: 0.description, schema: 0.schema, hints: 0.annotations, handler: 1}
    - {kind: tool, api: registerAppTool, target: 0, name: 1, description: 2.description, schema: 2.inputSchema, hints: 2.annotations, handler: 3}
    - {kind: tool, on: [tool, registerTool], api: update, when: 0.name, name: 0.name, description: 0.description, schema: 0.paramsSchema, hints: 0.annotations, handler: 0.callback}
    - {kind: mount, on: [McpServer], api: group, tools: 1 0, prefix: 0.prefix 0, pattern: "{prefix}/{name}"}
    - {kind: list, on: *server, api: setRequestHandler, loose: true, when: 0, is: [ListToolsRequestSchema, tools/list], handler: last}
    - {kind: call, on: *server, api: setRequestHandler, loose: true, when: 0, is: [CallToolRequestSchema, tools/call], handler: last}
    - {kind: tool, serves: resource, on: *server, api: [resource, resourceTemplate, registerResource], loose: true, name: 0.name 0, description: 0.description 2.description 1.description, handler: 0.readCallback last}
    - {kind: tool, serves: resource, api: registerAppResource, target: 0, name: 1, description: 3.description, handler: 4}
    - {kind: tool, serves: prompt, on: *server, api: prompt, loose: true, name: 0.name 0, description: 0.description 1.description 1, schema: 0.schema 1.arguments 1 2, handler: 0.cb 1.handler last}
    - {kind: tool, serves: prompt, on: *server, api: registerPrompt, loose: true, name: 0, description: 1.description, schema: 1.argsSchema, handler: 2}
    - {kind: list, serves: resource, on: *server, api: setRequestHandler, loose: true, when: 0, handler: last,
       is: [ListResourcesRequestSchema, ListResourceTemplatesRequestSchema, resources/list, resources/templates/list]}
    - {kind: call, serves: resource, on: *server, api: setRequestHandler, loose: true, when: 0, is: [ReadResourceRequestSchema, resources/read], handler: last}
    - {kind: list, serves: prompt, on: *server, api: setRequestHandler, loose: true, when: 0, is: [ListPromptsRequestSchema, prompts/list], handler: last}
    - {kind: call, serves: prompt, on: *server, api: setRequestHandler, loose: true, when: 0, is: [GetPromptRequestSchema, prompts/get], handler: last}
    - {kind: control, decides: startup, api: [StdioServerTransport, SSEServerTransport, StreamableHTTPServerTransport, WebStandardStreamableHTTPServerTransport,
       createMcpExpressApp, mcpAuthRouter, requireBearerAuth, withMcpAuth]}

- name: fastmcp
  language: typescript
  modules: [fastmcp, litemcp]
  forms:
    - {kind: scope, api: &fastmcp [FastMCP, EdgeFastMCP, LiteMCP], name: 0.name 0}
    - {kind: attach, on: *fastmcp, api: [addTool, addTools], loose: true, tools: 0}
    - {kind: foreign, api: fromOpenAPI}
    - {kind: tool, serves: resource, on: *fastmcp, api: [addResource, addResourceTemplate], name: 0.name, description: 0.description, handler: 0.load}
    - {kind: tool, serves: prompt, on: *fastmcp, api: addPrompt, name: 0.name, description: 0.description, handler: 0.load}

- name: supabase-mcp-utils
  language: typescript
  modules: ["@supabase/mcp-utils"]
  forms:
    - {kind: tool, api: tool, name: $key, description: 0.description, schema: 0.parameters, hints: 0.annotations, handler: 0.execute}
    - {kind: scope, keyed: true, api: createMcpServer, name: 0.name, tools: 0.tools}

- name: mcp-framework
  language: typescript
  modules: [mcp-framework]
  forms:
    - {kind: base, api: MCPTool, published: true, name: name, description: description, schema: schema, handler: execute}
    - {kind: base, serves: resource, api: MCPResource, published: true, name: name, description: description, handler: read}
    - {kind: base, serves: prompt, api: MCPPrompt, published: true, name: name, description: description, schema: schema, handler: generateMessages}
    - {kind: control, decides: startup, api: MCPServer}

- name: xmcp
  language: typescript
  modules: [xmcp]
  forms:
    - {kind: tool, api: ToolMetadata, when: $typed, published: true, name: name, description: description, schema: $module.schema, hints: annotations, handler: $module.default}
    - {kind: tool, serves: resource, api: ResourceMetadata, when: $typed, published: true, name: name, description: description, schema: $module.schema, handler: $module.default}
    - {kind: tool, serves: prompt, api: PromptMetadata, when: $typed, published: true, name: name, description: description, schema: $module.schema, handler: $module.default}

- name: mcp-nest
  language: typescript
  modules: ["@rekog/mcp-nest", "@nestjs-mcp/server", "@nitrostack/core"]
  forms:
    - {kind: tool, api: [Tool, ToolDecorator], published: true, name: 0.name $function, description: 0.description, schema: 0.parameters 0.paramsSchema 0.inputSchema, hints: 0.annotations}
    - {kind: tool, serves: resource, api: [Resource, ResourceTemplate], published: true, name: 0.name $function, description: 0.description}
    - {kind: tool, serves: prompt, api: Prompt, published: true, name: 0.name $function, description: 0.description, schema: 0.parameters 0.argsSchema}
    - {kind: control, decides: startup, api: [McpModule, McpAuthModule]}

- name: azure-functions
  language: typescript
  modules: ["@azure/functions"]
  forms:
    - {kind: tool, api: app.mcpTool, published: true, name: 1.toolName, description: 1.description, schema: 1.toolProperties, handler: 1.handler}

- name: powertools
  language: typescript
  modules: ["@aws-lambda-powertools/event-handler"]
  forms:
    - {kind: scope, api: BedrockAgentFunctionResolver}
    - {kind: tool, on: BedrockAgentFunctionResolver, api: tool, name: 1.name, description: 1.description, handler: 0}

- name: langchain
  language: typescript
  modules: [langchain, "@langchain", deepagents]
  forms:
    - {kind: tool, api: tool, name: 1.name 0.name, description: 1.description 0.description, schema: 1.schema 0.schema, handler: 0}
    - {kind: tool, api: [DynamicTool, DynamicStructuredTool], name: 0.name, description: 0.description, schema: 0.schema, handler: 0.func}
    - {kind: tool, api: createRetrieverTool, name: 1.name, description: 1.description}
    - {kind: tool, on: "*", target: none, api: asTool, name: 0.name, description: 0.description, schema: 0.schema}
    - {kind: base, api: [Tool, StructuredTool], name: name, description: description, schema: schema, handler: _call}
    - {kind: scope, agent: true, api: [createAgent, createReactAgent, createDeepAgent, createMiddleware, createToolCallingAgent, createOpenAIFunctionsAgent, createOpenAIToolsAgent, AgentExecutor, AgentExecutor.fromAgentAndTools],
       name: 0.name, tools: 0.tools, filter: 0.middleware 0.interruptOn 0.interruptBefore}
    - {kind: scope, agent: true, api: [ToolNode, initializeAgentExecutorWithOptions], tools: 0}
    - {kind: attach, agent: true, on: "*", api: bindTools, loose: true, tools: 0}
    - {kind: foreign, api: [MultiServerMCPClient.getTools, MCPAdapter.getTools]}
    - {kind: foreign, api: [loadMcpTools, OpenApiToolkit, createDeepAgent, createSqlAgent]}
    - {kind: prebuilt, api: SqlToolkit, names: [info-sql, list-tables-sql, query-checker], can: database_read}
    - {kind: prebuilt, api: [SqlToolkit, QuerySqlTool], names: query-sql, can: [database_read, database_write]}
    - {kind: prebuilt, api: RequestsGetTool, names: requests_get, can: &browse [network_egress, open_destination, untrusted_input]}
    - {kind: prebuilt, api: RequestsPostTool, names: requests_post, can: [network_egress, open_destination, network_write]}
    - {kind: prebuilt, api: ReadFileTool, names: read_file, can: file_system_read}
    - {kind: prebuilt, api: WriteFileTool, names: write_file, can: file_system_write}
    - {kind: prebuilt, api: WebBrowser, names: web-browser, can: *browse}
    - {kind: prebuilt, api: tools.shell, names: shell, can: code_execution}
    - {kind: prebuilt, api: tools.localShell, names: local_shell, can: code_execution}
    - {kind: prebuilt, api: tools.applyPatch, names: apply_patch, can: file_system_write}
    - {kind: prebuilt, api: tools.computerUse, names: computer_use, can: code_execution}
    - {kind: prebuilt, api: tools.codeInterpreter, names: code_interpreter, can: code_execution}
    - {kind: prebuilt, api: tools.bash_*, names: bash, can: code_execution}
    - {kind: prebuilt, api: tools.computer_*, names: computer, can: code_execution}
    - {kind: prebuilt, api: tools.textEditor_*, names: str_replace_based_edit_tool, can: file_system_write}
    - {kind: prebuilt, api: tools.codeExecution_*, names: code_execution, can: code_execution}
    # Without a backend, a deep agent's files are only part of its state.
    - {kind: prebuilt, api: &files [createDeepAgent, createFilesystemMiddleware], when: 0.backend, names: [ls, read_file, glob, grep], can: file_system_read}
    - {kind: prebuilt, api: *files, when: 0.backend, names: [write_file, edit_file], can: file_system_write}
    - {kind: prebuilt, api: *files, when: 0.backend, names: execute, can: code_execution}

- name: vercel-ai
  language: typescript
  modules: [ai, "@ai-sdk"]
  forms:
    - {kind: tool, api: [tool, dynamicTool], name: $key, description: 0.description, schema: 0.inputSchema 0.parameters, handler: 0.execute 0.generate, approval: 0.needsApproval}
    - {kind: scope, agent: true, keyed: true, api: [generateText, streamText, ToolLoopAgent, Experimental_Agent, streamUI, WorkflowAgent, HarnessAgent], name: 0.id, tools: 0.tools, filter: 0.activeTools 0.experimental_activeTools 0.prepareStep 0.toolApproval,
       approval: 0.toolApproval 0.inactiveTools}
    - {kind: foreign, api: [createMCPClient.tools, experimental_createMCPClient.tools, tools.mcp]}
    - {kind: foreign, api: HarnessAgent}
    - {kind: prebuilt, api: [tools.shell, tools.localShell, tools.codeInterpreter, tools.codeExecution*, tools.bash_*, tools.computer*], name: $key, can: code_execution, approval: 0.needsApproval}
    - {kind: prebuilt, api: [tools.applyPatch, tools.textEditor_*], name: $key, can: file_system_write, approval: 0.needsApproval}
    - {kind: prebuilt, api: tools.memory_*, name: $key, can: memory_write}
    - {kind: prebuilt, api: [tools.webFetch_*, tools.urlContext], name: $key, can: *browse}
    - {kind: prebuilt, api: [tools.webSearch*, tools.googleSearch], name: $key, can: [network_egress, untrusted_input]}

- name: genkit
  language: typescript
  modules: [genkit, "@genkit-ai"]
  forms:
    - {kind: tool, on: &genkit [genkit, Genkit, GenkitBeta], target: none, api: [defineTool, defineInterrupt, dynamicTool], loose: true, rewrite: basename,
       name: 0.name, description: 0.description, schema: 0.inputSchema 0.inputJsonSchema, handler: 1}
    - {kind: tool, api: [tool, dynamicTool, interrupt], rewrite: basename, name: 0.name, description: 0.description, schema: 0.inputSchema 0.inputJsonSchema, handler: 1}
    - {kind: tool, api: defineTool, rewrite: basename, name: 1.name 0.name, description: 1.description 0.description, schema: 1.inputSchema 0.inputSchema, handler: last}
    - {kind: scope, agent: true, on: *genkit, api: [generate, generateStream, definePrompt, defineAgent, chat], name: 0.name, tools: 0.tools 1.tools, filter: 0.use}
    - {kind: foreign, api: [createMcpHost, createMcpClient, defineMcpHost, defineMcpClient]}
    - {kind: foreign, on: *genkit, api: defineDynamicActionProvider}
    - {kind: prebuilt, api: filesystem, names: [list_files, read_file], can: file_system_read}
    - {kind: prebuilt, api: filesystem, when: 0.allowWriteAccess, names: [write_file, search_and_replace], can: file_system_write}

- name: openai-agents
  language: typescript
  modules: ["@openai/agents", "@openai/agents-core", "@openai/agents-realtime", "@openai/agents-openai"]
  forms:
    - {kind: tool, api: tool, rewrite: underscore, name: 0.name $function, description: 0.description, schema: 0.parameters, handler: 0.execute, approval: 0.needsApproval}
    - {kind: tool, on: [Agent, RealtimeAgent, SandboxAgent], target: none, api: asTool, rewrite: underscore, name: 0.toolName $self.0.name, description: 0.toolDescription, approval: 0.needsApproval, reaches: $self}
    - {kind: scope, agent: true, api: [Agent, RealtimeAgent, Agent.create], name: 0.name, tools: 0.tools 0.mcpServers, reaches: 0.handoffs, pattern: "transfer_to_{name}", derive: underscore}
    - {kind: scope, agent: true, api: SandboxAgent, name: 0.name, tools: 0.tools 0.mcpServers 0.capabilities, reaches: 0.handoffs, pattern: "transfer_to_{name}", derive: underscore}
    - {kind: scope, agent: true, on: [Agent, RealtimeAgent, SandboxAgent], api: clone, when: &given 0.tools 0.mcpServers 0.capabilities, name: 0.name, tools: *given}
    - {kind: group, api: toolNamespace, tools: 0.tools}
    - {kind: group, api: handoff, reaches: 0, name: 1.toolNameOverride}
    - {kind: foreign, api: [MCPServerStdio, MCPServerStreamableHttp, MCPServerSSE, hostedMcpTool]}
    - {kind: prebuilt, api: shellTool, name: 0.name, names: shell, can: code_execution, approval: 0.needsApproval}
    - {kind: prebuilt, api: applyPatchTool, name: 0.name, names: apply_patch, can: file_system_write, approval: 0.needsApproval}
    - {kind: prebuilt, api: computerTool, name: 0.name, names: computer_use_preview, can: code_execution}
    - {kind: prebuilt, api: codeInterpreterTool, name: 0.name, names: code_interpreter, can: code_execution}
    - {kind: prebuilt, api: webSearchTool, name: 0.name, names: web_search, can: [network_egress, untrusted_input]}
    - {kind: prebuilt, api: [shell, SandboxAgent], unless: 0.capabilities, names: [exec_command, write_stdin], can: code_execution}
    - {kind: prebuilt, api: [filesystem, SandboxAgent], unless: 0.capabilities, names: apply_patch, can: file_system_write}
    - {kind: prebuilt, api: [filesystem, SandboxAgent], unless: 0.capabilities, names: view_image, can: file_system_read}
    - {kind: prebuilt, api: compaction}

- name: mastra
  language: typescript
  modules: ["@mastra"]
  forms:
    - {kind: tool, api: [createTool, Tool], name: $key 0.id, description: 0.description, schema: 0.inputSchema, handler: 0.execute, approval: 0.requireApproval, hints: 0.mcp.annotations}
    - {kind: scope, agent: true, keyed: true, api: Agent, rewrite: identifier, name: 0.id 0.name, tools: 0.tools, reaches: 0.agents, pattern: "agent-{name}"}
    - {kind: scope, keyed: true, api: MCPServer, name: 0.name, tools: 0.tools, reaches: 0.agents, pattern: "ask_{name}"}
    - {kind: attach, agent: true, keyed: true, on: Agent, api: [generate, stream], tools: 1.clientTools}
    - {kind: foreign, api: [Agent, MCPServer], when: 0.workflows}
    - {kind: foreign, api: [MCPClient.listTools, MCPClient.listToolsets, MCPClient.getTools, MCPClient.getToolsets]}
    - {kind: foreign, api: Workspace}

- name: claude-agent-sdk
  language: typescript
  modules: ["@anthropic-ai/claude-agent-sdk", "@anthropic-ai/claude-code"]
  forms:
    - {kind: tool, api: tool, name: 0, description: 1, schema: 2, handler: 3, hints: 4.annotations}
    - {kind: scope, api: createSdkMcpServer, name: 0.name, tools: 0.tools}
    - {kind: scope, agent: true, keyed: true, api: query, tools: 0.options.mcpServers, pattern: "mcp__{prefix}__{name}",
       filter: 0.options.tools 0.options.allowedTools 0.options.disallowedTools 0.options.permissionMode 0.options.canUseTool}
    - {kind: foreign, api: query}

- name: google-adk
  language: typescript
  modules: ["@google/adk"]
  forms:
    - {kind: tool, api: [FunctionTool, LongRunningFunctionTool], name: 0.name $function, description: 0.description, schema: 0.parameters, handler: 0.execute,
       approval: 0.requireConfirmation}
    - {kind: tool, api: AgentTool, name: 0.agent.0.name, description: 0.agent.0.description, reaches: 0.agent}
    - {kind: scope, agent: true, api: [LlmAgent, Agent], name: 0.name, tools: 0.tools 0.codeExecutor, reaches: 0.subAgents}
    - {kind: foreign, api: MCPToolset}
    - {kind: prebuilt, api: BuiltInCodeExecutor, names: code_execution, can: code_execution}

- name: llamaindex
  language: typescript
  modules: [llamaindex, "@llamaindex"]
  forms:
    - {kind: tool, api: [tool, FunctionTool, FunctionTool.from], name: 1.name 0.name, description: 1.description 0.description, schema: 1.parameters 0.parameters, handler: 0.execute 0}
    - {kind: tool, api: QueryEngineTool, name: 0.metadata.name =query_engine_tool, description: 0.metadata.description}
    - {kind: scope, agent: true, api: [agent, OpenAIAgent, ReActAgent], name: 0.name, tools: 0.tools}

- name: voltagent
  language: typescript
  modules: ["@voltagent"]
  forms:
    - {kind: tool, api: [createTool, tool], name: 0.name, description: 0.description, schema: 0.parameters, handler: 0.execute, approval: 0.needsApproval}
    - {kind: group, api: createToolkit, tools: 0.tools}
    - {kind: scope, agent: true, api: Agent, name: 0.name, tools: 0.tools 0.toolkits, reaches: 0.subAgents}
    - {kind: scope, api: MCPServer, name: 0.name, tools: 0.tools}
    - {kind: foreign, api: [MCPConfiguration.getTools, MCPConfiguration.getToolsets]}

- name: tanstack-ai
  language: typescript
  modules: ["@tanstack/ai"]
  forms:
    - {kind: tool, api: toolDefinition, builder: true, name: 0.name, description: 0.description, schema: 0.inputSchema, handler: server client, approval: 0.needsApproval}
    - {kind: scope, agent: true, api: chat, tools: 0.tools}

- name: convex-agent
  language: typescript
  modules: ["@convex-dev/agent"]
  forms:
    - {kind: tool, api: createTool, name: $key, description: 0.description, schema: 0.inputSchema 0.args, handler: 0.execute 0.handler, approval: 0.needsApproval}
    - {kind: scope, agent: true, keyed: true, api: Agent, name: 1.name, tools: 1.tools}

- name: eve
  language: typescript
  modules: [eve]
  forms:
    - {kind: tool, api: defineTool, published: true, name: $file, description: 0.description, schema: 0.inputSchema, handler: 0.execute, approval: 0.approval 0.needsApproval}
    - {kind: foreign, api: [defineAgent, defineDynamic, defineMcpClientConnection, defineOpenAPIConnection]}

- name: cloudflare-agents
  language: typescript
  modules: ["@cloudflare/think", "@cloudflare/ai-chat", agents]
  forms:
    - {kind: foreign, api: Think}
    - {kind: foreign, on: [Think, AIChatAgent, Agent], api: addMcpServer}

- name: copilot-sdk
  language: typescript
  modules: ["@github/copilot-sdk"]
  forms:
    - {kind: tool, api: defineTool, name: 0, description: 1.description, schema: 1.parameters, handler: 1.handler}
    - {kind: foreign, on: CopilotClient, api: createSession}

- name: agentkit
  language: typescript
  modules: ["@inngest/agent-kit"]
  forms:
    - {kind: tool, api: createTool, name: 0.name, description: 0.description, schema: 0.parameters, handler: 0.handler}
    - {kind: scope, agent: true, api: &agentkit [createAgent, createRoutingAgent], name: 0.name, tools: 0.tools}
    - {kind: foreign, api: *agentkit, when: 0.mcpServers}

- name: copilotkit
  language: typescript
  modules: ["@copilotkit", "@copilotkitnext"]
  forms:
    - {kind: tool, api: [useCopilotAction, useFrontendTool, useHumanInTheLoop], published: true, when: 0.handler 0.description,
       name: 0.name, description: 0.description, schema: 0.parameters, handler: 0.handler}

- name: vscode
  language: typescript
  modules: [vscode]
  forms:
    - {kind: tool, api: lm.registerTool, published: true, name: 0, description: $contribution.modelDescription, schema: $contribution.inputSchema, handler: 1.invoke}
    - {kind: foreign, api: lm.registerMcpServerDefinitionProvider}

- name: strands
  language: typescript
  modules: ["@strands-agents/sdk"]
  forms:
    - {kind: tool, api: [tool, FunctionTool], name: 0.name, description: 0.description, schema: 0.inputSchema, handler: 0.callback}
    - {kind: scope, agent: true, api: Agent, name: 0.name, tools: 0.tools}
    - {kind: foreign, api: McpClient}

- name: livekit-agents
  language: typescript
  modules: ["@livekit/agents"]
  forms:
    - {kind: tool, api: tool, when: 0.name, name: 0.name, description: 0.description, schema: 0.parameters, handler: 0.execute}
    - {kind: tool, api: tool, name: $key, description: 0.description, schema: 0.parameters, handler: 0.execute}
    - {kind: scope, agent: true, keyed: true, api: Agent, name: 0.id, tools: 0.tools}

- name: openai
  language: typescript
  modules: [openai]
  forms:
    - {kind: literal, when: type, is: function, name: function.name name $function, description: function.description description, schema: function.parameters parameters, handler: function.function}
    - {kind: literal, when: type, is: namespace, tools: tools}
    - {kind: tool, api: [zodFunction, zodResponsesFunction, zodRealtimeFunction], name: 0.name, description: 0.description, schema: 0.parameters, handler: 0.function}
    - {kind: scope, agent: true, on: [completions, responses, assistants], api: [create, parse, stream, runTools], tools: 0.tools 0.functions}

- name: anthropic
  language: typescript
  modules: ["@anthropic-ai/sdk", "@anthropic-ai/bedrock-sdk", "@anthropic-ai/vertex-sdk"]
  forms:
    - {kind: literal, when: input_schema, name: name, description: description, schema: input_schema}
    - {kind: tool, api: [betaZodTool, betaTool], name: 0.name, description: 0.description, schema: 0.inputSchema, handler: 0.run}
    - {kind: scope, agent: true, on: messages, api: [create, stream, toolRunner], tools: 0.tools 0.mcp_servers}
    - {kind: foreign, api: mcpTools}
    - {kind: prebuilt, api: betaAgentToolset*, names: bash, can: code_execution}
    - {kind: prebuilt, api: betaAgentToolset*, names: [write, edit], can: file_system_write}
    - {kind: prebuilt, api: betaAgentToolset*, names: [read, glob, grep], can: file_system_read}

- name: gemini
  language: typescript
  modules: ["@google/genai", "@google/generative-ai", "@google-cloud/vertexai"]
  forms:
    - {kind: literal, when: functionDeclarations, tools: functionDeclarations}
    - {kind: scope, agent: true, on: [models, chats, live], api: [generateContent, generateContentStream, create, connect], tools: 0.config.tools}
    - {kind: scope, agent: true, on: "*", api: getGenerativeModel, tools: 0.tools}
    - {kind: foreign, api: mcpToTool}

- name: bedrock
  language: typescript
  forms:
    - {kind: literal, when: toolSpec, name: toolSpec.name, description: toolSpec.description, schema: toolSpec.inputSchema.json}
