package io.tiewatch.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.tiewatch.output.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times {@code replay} of a CSV file with a window of 7d, beside DuckDB and NetworKit. Each is a whole process. */
public final class ReplayBenchmark extends BenchmarkCommand {
    @Mixin
    private Feed feed;

    @Option(names = "--steps", split = ",")
    private List<String> steps = new ArrayList<>(List.of("1d", "1h"));

    @Option(names = "--launchers", split = ",")
    private List<Launcher> launchers = new ArrayList<>(List.of(Launcher.values()));

    @Option(names = "--peer-methods", split = ",", description = "What counts the peer's common neighbours.")
    private List<String> peerMethods = new ArrayList<>(List.of("duckdb", "networkit"));

    @Option(names = "--no-peer")
    private boolean skipsPeer;

    public static void main(String[] args) {
        new ReplayBenchmark().executeAndExit(args);
    }

    @Override
    public Integer call() throws Exception {
        System.out.println(feed + "\n\n| Run | Seconds | Peak MB |\n|---|---|---|");
        Path directory = Files.createTempDirectory(Path.of("target"), "bench");
        try {
            Path file = feed.writeCsv(directory.resolve("feed.csv"));
            Path outputDirectory = directory.resolve("out");
            for (String step : steps) {
                for (Launcher launcher : launchers) {
                    measureRun(
                            launcher + " " + step,
                            launcher.createProcessBuilder(
                                    javaFlags,
                                    "replay",
                                    file,
                                    "--out",
                                    outputDirectory,
                                    "--set=window.step=" + step,
                                    "--set=output.ties=none",
                                    "--set=input.network=" + (feed.networkCount > 1 ? "network" : "")));
                }
            }
            JsonNode lastWindow = Json.MAPPER.readTree(
                    Files.readAllLines(outputDirectory.resolve("windows.jsonl")).getLast());
            System.out.printf(
                    Locale.ROOT,
                    "| the last window has %,d ties | | |%n",
                    lastWindow.get("ties").asLong());
            for (String method : skipsPeer ? List.<String>of() : peerMethods) {
                measureRun(
                        "peer 1d, counting in " + method,
                        new ProcessBuilder(
                                System.getenv().getOrDefault("PEER_PYTHON", "python3"),
                                "src/bench/python/rebuild_windows.py",
                                file.toString(),
                                lastWindow.get("ties").asText(),
                                lastWindow.get("localBridges").asText(),
                                method));
            }
        } finally {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        return 0;
    }

    private static void measureRun(String name, ProcessBuilder builder) throws IOException, InterruptedException {
        Processes.ProcessResult result = Processes.runProcess(builder);
        System.out.printf(Locale.ROOT, "| %s | %.1f | %,d |%n", name, result.seconds(), result.peakMegabytes());
    }
}
