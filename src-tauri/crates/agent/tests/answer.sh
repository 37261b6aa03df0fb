# An ACP agent's side of a session's start.
answer() {
  read -r line; id=$(echo "$line" | sed -E 's/.*"id":("[^"]*"|[0-9]+).*/\1/')
  echo "{\"jsonrpc\":\"2.0\",\"id\":$id,\"result\":{$1}}"
}
greet() { answer "\"protocolVersion\":1,\"agentInfo\":{\"name\":\"$1\",\"version\":\"1.2\"}"; }
session() { answer "\"sessionId\":\"$1\""; }
