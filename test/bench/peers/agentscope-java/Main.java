import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.event.TextBlockDeltaEvent;
import io.agentscope.core.message.UserMessage;
import io.agentscope.core.tool.Tool;
import io.agentscope.core.tool.ToolParam;
import io.agentscope.core.tool.Toolkit;
import io.agentscope.extensions.model.openai.OpenAIChatModel;
import io.agentscope.extensions.postgresql.PostgresDistributedStore;
import io.agentscope.harness.agent.HarnessAgent;
import io.agentscope.harness.agent.filesystem.spec.RemoteFilesystemSpec;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.Executors;

/** AgentScope's harness, behind the floor's protocol and with its way to write a file. */
public final class Main {
    private static final Path FOLDER = Path.of(System.getenv("FOLDER"));

    public static void main(String[] args) throws IOException {
        var agent = agent();
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.idleInterval", "3600");
        var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", exchange -> answer(agent, exchange));
        server.start();
        System.out.println("ready at http://127.0.0.1:" + server.getAddress().getPort());
    }

    private static HarnessAgent agent() {
        var toolkit = new Toolkit();
        toolkit.registerTool(new Main());
        return HarnessAgent.builder()
                .name("notes")
                .sysPrompt("You keep notes.")
                .model(OpenAIChatModel.builder().modelName("fake").apiKey("none").baseUrl(System.getenv("MODEL_URL")).build())
                .workspace(FOLDER.resolve("workspace"))
                .distributedStore(PostgresDistributedStore.create(database()))
                .filesystem(new RemoteFilesystemSpec())
                .toolkit(toolkit)
                .disableFilesystemTools()
                .disableSubagents()
                .disableMemoryTools()
                .disableMemoryHooks() // They call the model a third time.
                .enableAgentTracingLog(false)
                .build();
    }

    private static HikariDataSource database() {
        var url = URI.create(System.getenv("DATABASE_URL"));
        var account = url.getUserInfo().split(":");
        var pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:postgresql://%s:%d%s?%s".formatted(url.getHost(), url.getPort(), url.getPath(), url.getQuery()));
        pool.setUsername(account[0]);
        pool.setPassword(account[1]);
        pool.setMaximumPoolSize(Integer.parseInt(System.getenv("CONNECTIONS")));
        return pool;
    }

    private static void answer(HarnessAgent agent, HttpExchange exchange) throws IOException {
        try (exchange) {
            var message = new UserMessage(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            var user = exchange.getRequestURI().getPath().substring(1);
            var context = RuntimeContext.builder().userId(user).sessionId(UUID.randomUUID().toString()).build();
            exchange.sendResponseHeaders(200, 0);
            var body = exchange.getResponseBody();
            for (var event : agent.streamEvents(message, context).ofType(TextBlockDeltaEvent.class).toIterable()) {
                body.write(event.getDelta().getBytes(UTF_8));
                body.flush();
            }
        } catch (RuntimeException failure) {
            failure.printStackTrace(); // The server would keep it to itself.
            throw failure;
        }
    }

    @Tool(name = "write_file", description = "Write a file.")
    public String writeFile(@ToolParam(name = "path") String path, @ToolParam(name = "content") String content) throws IOException {
        try (var file = FileChannel.open(FOLDER.resolve(Path.of(path).getFileName()), CREATE, WRITE);
                var entries = FileChannel.open(FOLDER)) {
            file.write(UTF_8.encode(content));
            file.force(true);
            entries.force(true);
        }
        return "done";
    }
}
