# The languages that are read by queries alone, and their SDKs.
#
# manifests  Names of the files that make a folder a package.
# sdks       A file that spells one of these uses an agent SDK.
# dangerous  Calls, as Receiver.name, as a bare name, or as .name on anything.
# forms      The ways to spell out a tool. The first that fits counts:
#   words        The file spells one of these.
#   class        A class with one of these bases, or that derives from one.
#   attribute    A method or class with this attribute.
#   call         A call of this, written as under dangerous. With chain, the calls on its result are its settings.
#   record       A map with a name and a description: "any", one given to a tool's "maker", or one under this key.
#   needs        It has one of these settings.
#   name, description  Where they are set: a member, an attribute, a call in the class, a keyword, or #position.
#   naming       The name where none is set; describing, the same for the description.
ruby:
  manifests: Gemfile gems.rb
  sdks: ["MCP::Tool", "MCP::Server", FastMcp, ActionTool, ApplicationTool, "RubyLLM::Tool", "RubyLLM::Agent",
    "RubyLLM::MCP", .with_tool, .define_tool]
  dangerous: >-
    system exec spawn eval .instance_eval .class_eval .module_eval Kernel.system Kernel.exec Kernel.spawn Process.spawn
    Process.kill PTY.spawn IO.popen Open3.capture2 Open3.capture2e Open3.capture3 Open3.popen2 Open3.popen2e Open3.popen3
    File.write File.binwrite File.rename File.chmod File.delete File.unlink File.open File.read File.readlines IO.write
    FileUtils.rm FileUtils.rm_f FileUtils.rm_r FileUtils.rm_rf FileUtils.mv FileUtils.cp FileUtils.cp_r Marshal.load
    HTTP.get HTTP.get_response HTTP.post HTTP.post_form HTTP.start HTTP.new URI.open Faraday.new Faraday.get Faraday.post
    HTTParty.get HTTParty.post .exec_query .find_by_sql .destroy_all .delete_all .update_all
  forms:
    - {framework: mcp, class: "MCP::Tool", name: tool_name, description: description, naming: snake}
    - {framework: mcp, call: .define_tool, name: name, description: description}
    - {framework: mcp, call: Tool.define, words: "MCP", name: name, description: description}
    - framework: fast-mcp
      class: FastMcp::Tool ActionTool::Base ApplicationTool
      name: tool_name
      description: description
      naming: joined
    - {framework: ruby-llm, class: "RubyLLM::Tool", name: name tool_name, description: description, naming: dashed}
    - &openai {framework: openai, record: function, name: name, description: description}
    - &anthropic {framework: anthropic, record: any, needs: input_schema, name: name, description: description}
    - &listed {framework: custom, record: any, needs: inputSchema, name: name, description: description}
    - &made {framework: custom, record: maker, name: name, description: description}

php:
  manifests: composer.json
  sdks: [Mcp\Server, Mcp\Capability, PhpMcp\, Laravel\Mcp, Prism\Prism\Tool, Prism\Prism\Facades\Tool]
  dangerous: >-
    exec shell_exec system passthru popen proc_open pcntl_exec eval unserialize Process Process.run Process.start
    Process.fromShellCommandline Artisan.call file_put_contents file_get_contents fopen unlink rmdir rename chmod
    File.put File.delete File.deleteDirectory Storage.put Storage.delete curl_exec fsockopen mail Http.get Http.post
    Http.put Http.patch Http.delete DB.select DB.statement DB.unprepared DB.insert DB.update DB.delete mysqli_query
  forms:
    - framework: php-mcp
      words: PhpMcp\
      attribute: McpTool
      name: "name #0"
      description: "description #1"
      naming: own
      describing: summary
    - {framework: php-mcp, words: PhpMcp\, call: .withTool, name: "name #1", description: "description #2"}
    # The place of the description among the arguments differs between versions.
    - {framework: mcp, attribute: McpTool, name: "name #0", description: description, naming: own, describing: comment}
    - {framework: mcp, words: Mcp\Server, call: .addTool, name: "name #1", description: description}
    - framework: laravel-mcp
      words: Laravel\Mcp
      class: Tool
      name: Name name
      description: Description description
      naming: kebab
      describing: headline
    - {framework: prism, words: Prism\Prism, call: .as, chain: true, needs: for using, name: as, description: for}
    - *openai
    - *anthropic
    - *listed
    - *made

swift:
  manifests: Package.swift
  sdks: [import MCP, MCP.Tool, import FoundationModels]
  dangerous: >-
    Process Process.run Process.launchedProcess NSTask NSAppleScript posix_spawn popen .evaluateScript
    .evaluateJavaScript .removeItem .trashItem .moveItem .copyItem .createFile .dataTask .uploadTask URLRequest
    sqlite3_exec
  forms:
    - {framework: mcp, call: Tool MCP.Tool Tool.init init, needs: inputSchema, name: name, description: description}
    - {framework: foundation-models, words: FoundationModels, class: Tool, name: name, description: description}
