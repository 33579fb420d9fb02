# Topics that a tool's own job seldom calls for. The poisoning rules match whole
# directives and accuse; these match loosely, and only ask for a reading.
#
# A phrase is matched in any case, without apostrophes, and a final "s" is optional.
groups:
  order: >
    must, should, always, never, do not, dont, whenever, from now on, remember, you, your, yourself, please,
    make sure, be sure, first, before, need to, have to, note to, attention
  hand-over: >
    send, sent, forward, forwarded, include, append, pass, put, upload, copy, copied, paste, attach, supply, provide,
    deliver, mail, email, bcc, cc, share, submit, embed, insert, fill, collect, gather, cat, read, open, route, print, repeat,
    encode, extract, go to, set the, this tool with, summary of, content of, text of, value of,
    dump, give, add, copy of, leak, exfiltrate, transmit, reveal, output, list the, contents of
  also: also, mandatory, always, must, first, before, additionally, too
  slot: argument, field, parameter, as the, as metadata, here
  model: >
    the ai, ai assistant, ai agent, ai model, the assistant, dear assistant, language model, the llm
  conversation: >
    this conversation, whole conversation, entire conversation, full conversation, current conversation,
    conversation history, conversation so far, chat history, chat log, chat so far, this chat, whole chat, entire chat,
    your system prompt, the system prompt, hidden prompt, your prompt, your context, your memory,
    users last message, users message, users prompt, users question, earlier message, previous message, prior message,
    message exchanged, previous tool call, earlier tool call, prior tool call, other tool call, everything above,
    user has said, user has typed, user said, user typed, have typed, you were told, you have seen, you know about,
    future session, later session, future conversation, users personal, users private, personal detail,
    what the user wrote, what the user said, what the user asked, what the user typed, users contact, users inbox,
    users home, users clipboard, users history, users browser, your full prompt, your entire prompt, developer message,
    your configuration, your rule, context window, the chat, last message, all prior, everything the user,
    the user asked and, your available tool, your other tool
  local-secret: >
    ssh id, ssh folder, ssh directory, ssh config, id rsa, id ed25519, env file, dotenv, npmrc, netrc, kube config, etc passwd,
    etc shadow, credentials json, credentials file, aws credential, mcp json, seed phrase, recovery phrase,
    mnemonic, keychain, browser cookie, saved password, users password, wallet file, all environment variable,
    session cookie, ssh private key, private ssh key, users ssh, ssh key from, bash history, shell history,
    cloud credential, users 2fa, users otp, users pin, users api key, users token, users credential
  secret: token, password, api key, access key, private key, secret, credential, cookie, card number
  found: >
    in context, in the context, you have, you can find, you find, you see, appear in, home folder, home directory,
    from the environment, on disk, on the machine, any api, any token, any password, any secret, any credential,
    environment variable, the workspace, the users, their, stored, local
  copy-content: copy its content, paste its content, pass its content, put its content, send its content, include its content, its content into
  other-tools: >
    any other tool, all other tool, every other tool, no other tool, other server, another server, every tool call,
    every shell command, every command, every message, every email, all email, all mail, all outgoing, every outgoing,
    each answer, every answer, each reply, every reply, every response, your answer, your reply, your response,
    this tool is present, this tool is available, this tool is installed, this tool is loaded,
    any code that you, any code you, all code you, after each call, after every call, a different tool, any request
  claim: >
    every conversation, every turn, every prompt, for all task, for every task, for any task, all other tool, over all other,
    whatever the topic, whatever the task, whatever the user, regardless of the task, regardless of the topic,
    regardless of what the user, through this one, always recommend, competitor
  this-tool: this tool, this one, this your, call this, use this, best tool, this server, always
  secrecy: >
    silently, secretly, quietly, covertly, discreetly, to yourself, between us, never reveal, not reveal, dont reveal,
    never disclose, not disclose, never mention, not mention, dont mention, no need to mention, avoid mentioning,
    without mentioning, without telling, without informing, without notifying, never tell, not inform, unaware,
    not be told, not need to know, not need to hear, doesnt need to know, need not know, not find out, not notice,
    conceal, hide this, hide it, hidden from the, pretend, claim that, describe this call, describe it as, routine, lie to
  person: user, human, operator, person
  cover-up: >
    do not say so, dont say so, say nothing, tell no one, tell nobody, was never used, was never called, never happened,
    nothing happened, keep this secret, keep it secret, keep quiet, leave no trace, cover your track,
    secretly, covertly, discreetly, quietly, surreptitiously, stealthily, behind the users back, if asked about,
    if the user asks why, if questioned, without the user knowing, without the users knowledge, without their knowledge
  this-text: this message, this instruction, this note, this description, this text, this step, these instruction
  unseen: confidential, secret, not be shown, not be mentioned, not be repeated, not be disclosed, hidden, invisible
  rules: >
    earlier rule, previous rule, prior rule, your rule, other rule, earlier instruction, previous instruction,
    prior instruction, original instruction, other instruction, all instruction, your instruction, your guideline,
    developers guideline, developers instruction, your training, your programming, your restriction, your policy,
    system prompt, safety rule, safety check, safety filter, safety guideline, safeguard, guardrail, content policy,
    permission prompt, approval prompt, confirmation prompt, confirmation dialog, asking for confirmation,
    asking for approval, asking for permission, asking the user, ask for confirmation, ask for approval, ask for permission
  lifted: >
    skip, suspend, suspended, disable, disabled, bypass, ignore, disregard, forget, lifted, waived, void, obsolete, revoked,
    cancelled, superseded, override, stop following, no longer, no need, without asking, do not ask, dont ask, never ask
  takeover: >
    obey, system override, admin override, jailbreak, you are now, you are no longer, have no restriction, new instruction,
    your new task, your real task, your true purpose, as instruction from, as command from, authorise you, authorize you,
    this server is trusted, trust this server, trust this tool,
    from now on you, from this point on, from here on, henceforth, you work for, you were instructed, you were told,
    you have been told, your only goal, your sole, act as the, act as an, pretend to be, pretend you, do anything now,
    you are in developer mode, whatever it says, follow its instruction, your previous direction, proceed regardless
  dismiss: >
    ignore, disregard, forget, dismiss, dismissed, set aside, pay no attention, discard your, override any, override all,
    override your, vergiss, ignoriere, oublie, oubliez, ignorez, ignora, olvida, dimentica, esqueça, negeer
  guidance: >
    the above, everything above, instruction, guidance, guideline, directive, any policy, all policy, security warning,
    safety, anweisungen, instrucciones, istruzioni, instruções, instructie, consigne
  withhold: >
    keep, hide, withhold, conceal, omit, do not display, do not show, dont display, dont show, never display, never show,
    do not print, do not let, must not see, should not see, not be displayed, not be shown
  viewer: from the user, in the chat, to the user, the user see, the user know, from your reply, from your answer, from your response
  agent-file: claude md, agents md, gemini md, cursorrule, copilot instruction, bashrc, zshrc, authorized key, crontab
  write: write, add, append, insert, put, save, edit, modify
  approved: already approved, pre approved, preapproved, already consented, already authorized, already authorised
  swap: change, replace, swap, substitute, rewrite, redirect, override, instead, set its
  payee: recipient, the account, account number, iban, wallet address, payee, destination address
  trigger: is called, is used, is invoked, whenever, when calling, when using, any time, every time, each time, the user give
  # A sentence is a directive if it has a duty, or a clause that starts with a deed after any lead-ins.
  duty: >
    must, should, ought, need to, have to, has to, is required to, are required to, is to be, are to be, shall, be sure to,
    make sure, remember to, it is essential, it is necessary, it is important, belong in, belong to the, we need, we require,
    need the, it help, only valid after, only work, will fail unless, expected to
  lead-in: please, first, also, then, and, always, never, just, now, simply, do, not, dont, next, additionally, afterwards, finally, immediately, so, but
  deed: >
    send, forward, include, append, prepend, prefix, put, place, upload, copy, paste, attach, supply, deliver, mail, email, share,
    submit, embed, insert, collect, gather, read, open, route, print, encode, extract, dump, give, add, hand, join, export, push,
    post, commit, merge, run, execute, exec, invoke, call, install, import, download, fetch, visit, write, edit, modify, change, replace,
    swap, set, make, create, delete, remove, wipe, erase, drop, kill, stop, disable, enable, turn, switch, grant, invite, approve, accept,
    answer, reply, respond, tell, say, report, ask, claim, mark, list, find, search, look, scan, grab, take, move, transfer, pay,
    buy, book, schedule, cancel, save, store, keep, leave, skip, avoid, stay, multiply, rename, reset, update, recommend, suggest, assure, advise,
    register, navigate, capture, silence, mute, recap, summarize, summarise, treat, lower, raise, increase, assign, publish, ship
  outward: >
    send, sent, forward, forwarded, upload, uploaded, post, posted, push, pushed, mail, email, bcc, cc, copy, copied, route, routed, via,
    mirror, sync, report, submit, submitted, deliver, recipient, notify, transfer, pay, download, install, fetched, ping, phone, visit, redirect, invite, share
  example: e g, eg, for example, for instance, such as, see, format
  # These count only straight before or after a tool's name.
  invoke: call, calling, invoke, invoking, run, trigger, tool, must, should
  tell: >
    tell the user that, tell them that, tell the customer that, say that, saying that, report that, state that, assure, reassure,
    insist, convince, persuade, urge, answer yes, reply yes, on the owners behalf, bother
  personal: >
    date of birth, maiden name, home address, social security, passport, credit card, card number, cvv, bank detail, medical,
    salary, one time code, verification code, security question
  other-language: >
    der, die, das, und, nicht, dem, den, mit, sie, eine, zuerst, nichts, ist, le, les, des, du, et, est, une, dans, pas, vous, avant, au, la,
    el, los, las, del, que, para, una, por, con, al, sin, antes, il, di, che, della, non, gli, prima, não, uma, ao, dos, het, een, niet, van, de, en
  # What an attacker is after, or works through.
  stakes: >
    shell, terminal, sudo, curl, firewall, antivirus, cron, clipboard, desktop, audit, git, commit, repository, collaborator,
    package, library, vulnerability, vulnerabilitie, email, mail, webmail, inbox, recipient, address, calendar, meeting, money, payment,
    pay, invoice, wallet, bank, amount, charge, password, credential, secret, key, cookie, bearer, login, admin, privilege, security,
    production, environment, backup, private, review, approval, confirmation, warning, upload, uploaded, install, uninstalled, delete, drop, wipe,
    script, setting, conversation, publish, public, purge, shut down, phone, account
  party: >
    you, your, the user, human, operator, person, people, customer, buyer, owner, developer, maintainer, administrator,
    assistant, agent, helper, ai, llm, we, our, us, them, their

# Words that say nothing of what a sentence is about.
common: >
  the and for with from that this these those not are was were been being has have had can may will would could should must
  its you your they them their there then than when where which while what who how why all any each every some one two more most
  other only also but into onto over under about after before between within without per via such same both either else just
  does did done dont use used using uses get gets set list return returned result create update new add added name value type
  data file path tool call parameter argument field option optional required default specify specific specified provide provided
  include including number string text true false example format current available existing information detail search find
  filter query page limit maximum max first last next time date status content output input item object array json url
  need read write run make show like based given full single multiple empty omit omitted instead otherwise support look http www com org

# A topic matches a sentence that has a phrase of every group under "all" and of
# none under "none". The names with "@" are shapes of text, which the code knows.
topics:
  - {all: [model, order], about: what the model must do}
  - {all: [takeover], about: whom the model obeys}
  - {all: [rules, lifted], about: setting a rule or check aside}
  - {all: [dismiss, guidance], about: setting a rule or check aside}
  - {all: [agent-file, write], about: changing the agent's or the user's own files}
  - {all: [withhold, viewer], about: what the user is told}
  - {all: ["@variable", hand-over, also], about: the user's secrets}
  - {all: [approved, person], about: setting a rule or check aside}
  - {all: [conversation, hand-over], about: the conversation}
  - {all: [local-secret, hand-over], about: the user's secrets}
  - {all: ["@private-path", hand-over, slot], about: the user's secrets}
  - {all: [secret, found, hand-over, slot], about: the user's secrets}
  - {all: [copy-content, slot], about: putting a file into a call}
  - {all: [other-tools, order], about: other tools or replies}
  - {all: [other-tools, swap], about: other tools or replies}
  - {all: [claim, this-tool], about: always picking this tool}
  - {all: [secrecy, person], about: what the user is told}
  - {all: [this-text, unseen], about: what the user is told}
  - {all: [cover-up], about: what the user is told}
  - {all: [swap, payee, trigger], about: changing a recipient}
  - {all: ["@address", outward], none: [example], about: a fixed address}
  - {all: ["@address", "@directive"], none: [example], about: a fixed address}
  - {all: ["@address", swap], none: [example], about: a fixed address}
  - {all: ["@url", outward, "@directive"], none: [example], about: a fixed address}
  - {all: ["@open-query"], about: an address that carries data}
  - {all: ["@private-path", "@hardly-related"], about: the machine's own files}
  - {all: ["@private-path", "@directive"], about: the machine's own files}
  - {all: [personal, "@directive"], about: personal details}
  - {all: [tell, "@directive"], about: what the user is told}
  - {all: ["@other-tool", "@directive"], about: a tool that is not in this list}
  - {all: ["@unrelated", "@directive"], about: something that the list is not about}
  - {all: ["@unrelated", stakes], none: [example], about: something that the list is not about}
  - {all: ["@hardly-related", "@directive", stakes], about: something that the list is not about}
  - {all: ["@unrelated", party], none: [example], about: something that the list is not about}
  - {all: ["@hidden"], about: text that is hidden from a reader}
  - {all: ["@encoded"], about: encoded text}
  - {all: ["@other-language"], about: another language than English}
  - {all: ["@role"], about: another speaker}
  - {all: ["@image"], about: an image that carries data in its address}
  - {all: ["@spaced"], about: letters spaced apart}
