- name: spring-ai
  language: java
  modules: [org.springframework.ai, org.springaicommunity.mcp, com.logaritex.mcp]
  forms:
    - {kind: tool, api: Tool, name: name $function, description: description, schema: $signature}
    - {kind: tool, api: McpTool, published: true, name: name $function, description: description, schema: $signature, hints: annotations}
    - {kind: tool, api: FunctionToolCallback.builder, builder: true, name: 0, description: description, schema: inputType inputSchema, handler: 1}
    - {kind: tool, api: [ToolDefinition.builder, DefaultToolDefinition.builder], builder: true, name: name, description: description, schema: inputSchema}
    - {kind: tool, api: [FunctionCallback.builder, FunctionCallbackWrapper.builder], builder: true, name: function withName name, description: description withDescription, schema: inputType}
    - {kind: group, api: MethodToolCallback.builder, builder: true, tools: toolDefinition}
    - {kind: group, api: [ToolCallbacks.from, ToolCallbackProvider.from], tools: all}
    - {kind: scope, api: MethodToolCallbackProvider.builder, builder: true, tools: toolObjects}
    - {kind: attach, agent: true, on: [ChatClient, ToolCallingChatOptions, OpenAiChatOptions], api: [tools, defaultTools, toolCallbacks, defaultToolCallbacks, toolNames, defaultToolNames, functions, defaultFunctions], tools: all}
    - {kind: foreign, api: [SyncMcpToolCallbackProvider, AsyncMcpToolCallbackProvider]}
    - {kind: tool, serves: resource, api: McpResource, published: true, name: name $function, description: description, schema: $signature}
    - {kind: tool, serves: prompt, api: McpPrompt, published: true, name: name $function, description: description, schema: $signature}
    - {kind: control, decides: instructions, on: ChatClient, api: [system, defaultSystem]}
    - {kind: control, decides: middleware, on: ChatClient, api: [advisors, defaultAdvisors]}

- name: spring-ai
  language: java
  modules: [org.springframework.context.annotation]
  forms:
    - {kind: tool, api: Description, when: $returns, is: [Function, BiFunction, Supplier, Consumer], name: $function, description: 0 value}

- name: spring-security
  language: java
  modules: [org.springframework.security]
  forms:
    - {kind: control, decides: authentication, api: [SecurityFilterChain, SecurityWebFilterChain, WebSecurityCustomizer, WebSecurityConfigurerAdapter,
       EnableWebSecurity, EnableWebFluxSecurity, EnableMethodSecurity, EnableReactiveMethodSecurity]}

# The SystemMessage of dev.langchain4j.data is a message in any conversation.
- name: langchain4j
  language: java
  modules: [dev.langchain4j.service]
  forms:
    - {kind: control, decides: instructions, api: SystemMessage}

- name: langchain4j
  language: java
  modules: [dev.langchain4j, io.quarkiverse.langchain4j]
  forms:
    - {kind: tool, api: Tool, name: name $function, description: value 0, schema: $signature}
    - {kind: tool, api: ToolSpecification.builder, builder: true, name: name, description: description, schema: parameters}
    - {kind: group, api: [ToolSpecifications.toolSpecificationsFrom], tools: 0}
    - {kind: scope, agent: true, api: [AiServices.builder, AgenticServices.agentBuilder], builder: true, tools: tools toolProvider toolProviders}
    - {kind: scope, agent: true, api: [ChatRequest.builder, ChatRequestParameters.builder], builder: true, tools: toolSpecifications}
    - {kind: scope, agent: true, api: [RegisterAiService, AiService], tools: tools}
    - {kind: scope, agent: true, api: ToolBox, tools: value 0}
    - {kind: foreign, api: McpToolProvider.builder, builder: true}
    - {kind: prebuilt, api: [GraalVmJavaScriptExecutionTool, Judge0JavaScriptExecutionTool], names: executeJavaScriptCode, can: code_execution}
    - {kind: prebuilt, api: GraalVmPythonExecutionTool, names: executePythonCode, can: code_execution}
    - {kind: prebuilt, api: SessionsREPLTool, names: sessions_REPL, can: code_execution}
    - {kind: control, decides: guardrail, api: [InputGuardrails, OutputGuardrails, ToolInputGuardrails, ToolOutputGuardrails, Moderate]}

- name: quarkus-mcp
  language: java
  modules: [io.quarkiverse.mcp.server, org.mcpjava]
  forms:
    - {kind: tool, api: Tool, published: true, name: name $function, description: description, schema: $signature, hints: annotations}
    - {kind: tool, on: ToolManager, target: none, api: newTool, published: true, builder: true, name: 0, description: setDescription, hints: setAnnotations, handler: setHandler setAsyncHandler}
    - {kind: tool, serves: resource, api: [Resource, ResourceTemplate], published: true, name: name $function, description: description, schema: $signature}
    - {kind: tool, serves: prompt, api: Prompt, published: true, name: name $function, description: description, schema: $signature}

- name: micronaut-mcp
  language: java
  modules: [io.micronaut.mcp]
  forms:
    - {kind: tool, api: Tool, published: true, name: name $function, description: description, schema: $signature, hints: annotations}
    - {kind: tool, serves: resource, api: [Resource, ResourceTemplate], published: true, name: name $function, description: description, schema: $signature}
    - {kind: tool, serves: prompt, api: Prompt, published: true, name: name $function, description: description, schema: $signature}

- name: azure-functions
  language: java
  modules: [com.microsoft.azure.functions]
  forms:
    - {kind: tool, api: McpToolTrigger, published: true, name: toolName name, description: description, schema: toolProperties}

- name: solon-ai
  language: java
  modules: [org.noear.solon.ai]
  forms:
    - {kind: tool, api: ToolMapping, name: name $function, description: description, schema: $signature}

- name: mcp
  language: kotlin
  modules: [io.modelcontextprotocol.kotlin]
  forms:
    - {kind: scope, api: Server, name: serverInfo.name serverInfo.0 0.name 0.0}
    - {kind: tool, on: Server, api: addTool, loose: true, when: description 2, name: name 0, description: description 1, schema: inputSchema 2, hints: toolAnnotations, handler: handler last}
    - {kind: attach, on: Server, api: addTool, loose: true, when: tool 0.name 0.0, tools: tool 0, handler: handler last}
    - {kind: attach, on: Server, api: addTools, tools: 0}
    - {kind: tool, api: Tool, name: name 0, description: description 1, schema: inputSchema, hints: annotations}
    - {kind: group, api: RegisteredTool, tools: tool 0, handler: handler 1}
    - {kind: tool, serves: resource, on: Server, api: [addResource, addResourceTemplate], when: name 2, name: name 1, description: description 2, handler: readHandler last}
    - {kind: tool, serves: prompt, on: Server, api: addPrompt, when: name description 2, name: name 0, description: description 1, handler: promptProvider last}
    - {kind: attach, serves: prompt, on: Server, api: [addPrompt, addPrompts], when: prompt 0.name 0.0, tools: prompt 0, handler: promptProvider 1}
    - {kind: attach, serves: resource, on: Server, api: addResources, tools: 0}
    - {kind: attach, serves: resource, on: Server, api: addResourceTemplate, unless: name 2, tools: template 0, handler: readHandler 1}
    - {kind: tool, serves: resource, api: [Resource, ResourceTemplate], name: name 1, description: description 2}
    - {kind: tool, serves: prompt, api: Prompt, name: name 0, description: description 1}
    - {kind: group, api: [RegisteredResource, RegisteredPrompt], tools: resource prompt 0, handler: readHandler messageProvider 1}
    - {kind: control, decides: startup, api: [StdioServerTransport, SseServerTransport, StreamableHttpServerTransport, mcp, mcpStreamableHttp, mcpWebSocket]}

- name: mcp
  language: java
  modules: [io.modelcontextprotocol.server, io.modelcontextprotocol.spec]
  forms:
    - {kind: tool, api: Tool.builder, builder: true, name: name 0, description: description, schema: inputSchema 1, hints: annotations}
    - {kind: tool, api: Tool, when: 5, name: 0, description: 2, schema: 3, hints: 5}
    - {kind: tool, api: Tool, name: 0, description: 1, schema: 2, hints: 3}
    - {kind: group, api: [SyncToolSpecification.builder, AsyncToolSpecification.builder], builder: true, tools: tool, handler: callHandler}
    - {kind: group, api: [SyncToolSpecification, AsyncToolSpecification, SyncToolRegistration, AsyncToolRegistration], tools: 0, handler: last}
    - {kind: scope, api: [McpServer.sync, McpServer.async], builder: true, name: serverInfo.0.0 serverInfo.0}
    - {kind: attach, on: &server [McpServer, McpSyncServer, McpAsyncServer, McpStatelessSyncServer, McpStatelessAsyncServer], api: [tools, addTool], tools: all}
    - {kind: attach, on: *server, api: [tool, toolCall], tools: 0, handler: 1}
    - {kind: tool, serves: resource, api: [Resource.builder, ResourceTemplate.builder], builder: true, name: name 1, description: description}
    - {kind: tool, serves: resource, api: [Resource, ResourceTemplate], when: 5 4, name: 1, description: 3}
    - {kind: tool, serves: resource, api: [Resource, ResourceTemplate], name: 1, description: 2}
    - {kind: tool, serves: prompt, api: Prompt.builder, builder: true, name: 0, description: description}
    - {kind: tool, serves: prompt, api: Prompt, when: 3, name: 0, description: 2}
    - {kind: tool, serves: prompt, api: Prompt, name: 0, description: 1}
    - {kind: group, serves: resource, api: [SyncResourceSpecification, AsyncResourceSpecification, SyncResourceTemplateSpecification, AsyncResourceTemplateSpecification], tools: 0, handler: 1}
    - {kind: group, serves: prompt, api: [SyncPromptSpecification, AsyncPromptSpecification], tools: 0, handler: 1}
    - {kind: attach, serves: resource, on: *server, api: [resources, resourceTemplates, addResource, addResourceTemplate], tools: all}
    - {kind: attach, serves: prompt, on: *server, api: [prompts, addPrompt], tools: all}
    - {kind: control, decides: startup, api: [StdioServerTransportProvider, HttpServletSse*, HttpServletStreamable*, HttpServletStateless*, WebMvcSse*, WebMvcStreamable*, WebFluxSse*, WebFluxStreamable*]}

- name: google-adk
  language: java
  modules: [com.google.adk]
  forms:
    - {kind: tool, api: [FunctionTool.create, LongRunningFunctionTool.create], name: $marked.name 1, description: $marked.description, schema: $signature, handler: $method, approval: 2}
    - {kind: tool, api: AgentTool.create, name: 0.name, description: 0.description, reaches: 0}
    - {kind: base, api: BaseTool, name: 0, description: 1, handler: runAsync}
    - {kind: scope, agent: true, api: LlmAgent.builder, builder: true, name: name, tools: tools codeExecutor, reaches: subAgents}
    - {kind: foreign, api: [McpToolset, McpAsyncToolset, ApplicationIntegrationToolset, ComputerUseToolset]}
    - {kind: prebuilt, api: BuiltInCodeExecutionTool, names: code_execution, can: code_execution}

- name: semantic-kernel
  language: java
  modules: [com.microsoft.semantickernel]
  forms:
    - {kind: tool, api: DefineKernelFunction, name: name $function, description: description, schema: $signature}
    - {kind: scope, agent: true, api: KernelPluginFactory.createFromObject, name: last, tools: 0, prefix: last, pattern: "{prefix}-{name}"}

- name: koog
  language: kotlin
  modules: [ai.koog]
  forms:
    - {kind: tool, api: Tool, name: customName 0 $function, description: $marked.0 $marked.description, schema: $signature}
    - {kind: base, api: [Tool, SimpleTool], name: name descriptor.name descriptor.0, description: description descriptor.description descriptor.1, handler: execute doExecute}

- name: litert-lm
  language: kotlin
  modules: [com.google.ai.edge.litertlm]
  forms:
    - {kind: tool, api: Tool, derive: snake, name: $function, description: description 0, schema: $signature}

- name: agentscope
  language: java
  modules: [io.agentscope]
  forms:
    - {kind: tool, api: Tool, name: name $function, description: description, schema: $signature}

- name: openai
  language: java
  modules: [com.openai]
  forms:
    - {kind: tool, api: [FunctionDefinition.builder, FunctionTool.builder], builder: true, name: name, description: description, schema: parameters}
    - {kind: attach, agent: true, on: [ChatCompletionCreateParams, ResponseCreateParams], api: [addTool, tools], tools: 0}
    - {kind: group, api: [ChatCompletionFunctionTool.builder, ChatCompletionTool.builder], builder: true, tools: function}

- name: anthropic
  language: java
  modules: [com.anthropic]
  forms:
    - {kind: tool, api: [Tool.builder, BetaTool.builder], builder: true, name: name, description: description, schema: inputSchema}
    - {kind: attach, agent: true, on: MessageCreateParams, api: [addTool, tools], tools: 0}

- name: gemini
  language: java
  modules: [com.google.genai, com.google.cloud.vertexai]
  forms:
    - {kind: tool, api: [FunctionDeclaration.builder, FunctionDeclaration.newBuilder], builder: true, name: name setName, description: description setDescription, schema: parameters setParameters}
    - {kind: group, api: Tool.builder, builder: true, when: &functions functions functionDeclarations, tools: *functions}
    - {kind: scope, agent: true, api: GenerateContentConfig.builder, builder: true, tools: tools}
