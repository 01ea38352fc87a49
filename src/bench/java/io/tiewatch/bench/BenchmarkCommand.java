package io.tiewatch.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** A benchmark that starts other JVMs, and has command-line options. */
abstract class BenchmarkCommand implements Callable<Integer> {

    @Option(names = "--java", description = "A flag for each JVM that is measured, such as -Xmx8g.")
    List<String> javaFlags = new ArrayList<>();

    final void executeAndExit(String[] args) {
        System.exit(
                new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
    }
}
