package io.tiewatch.streams.config;

import io.tiewatch.kafka.client.KafkaClientFactory;
import io.tiewatch.kafka.client.TopicSettings;
import io.tiewatch.settings.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.streams.StreamsConfig;

/** Builds the Kafka Streams configuration. {@code kafka.*} overrides tuning, but no config that affects results. */
public final class StreamsProperties {
    private static final Pattern CONNECTION_CONFIG = Pattern.compile(
            "(security|ssl|sasl|topic|config\\.providers)(\\..+)?|client\\.dns\\.lookup|replication\\.factor");

    private StreamsProperties() {}

    /** Returns the client configs that are tuned for throughput and latency. */
    public static Map<String, Object> createTuningConfig() {
        Map<String, Object> tuning = new HashMap<>();
        tuning.put(StreamsConfig.POLL_MS_CONFIG, 20);
        // Each commit costs the broker a marker in every partition written. An alert waits for two commits.
        tuning.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 250);
        tuning.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, -1);
        tuning.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5000);
        tuning.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, 1 << 20);
        tuning.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
        tuning.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 * 1024);
        tuning.put(ProducerConfig.SEND_BUFFER_CONFIG, 1 << 20);
        tuning.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        return tuning;
    }

    /**
     * @param memberId the static {@code group.instance.id}, so that a restarted instance regains its tasks immediately
     * @param address the {@code host:port} at which other instances reach this instance's API
     */
    public static Properties of(
            KafkaClientFactory clients, TopicSettings topics, Path stateDirectory, String memberId, String address) {
        Map<String, Object> defaults = createTuningConfig();
        defaults.put(StreamsConfig.STATE_DIR_CONFIG, stateDirectory.toString());
        defaults.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        defaults.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, BlobFileConfigSetter.class);
        defaults.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, memberId);
        defaults.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        defaults.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1000);
        // Partitions added to an input topic hold the watermark until they are read.
        defaults.put(CommonClientConfigs.METADATA_MAX_AGE_CONFIG, 5000);
        Map<String, Object> config = clients.buildConfig(defaults);
        requireConfig(config, StreamsConfig.APPLICATION_ID_CONFIG, topics.prefix(), "set topics.prefix");
        requireConfig(config, StreamsConfig.APPLICATION_SERVER_CONFIG, address, "set http.advertised");
        return requireExactlyOnce(config);
    }

    /** Returns {@code applicationConfig} with the configs that the monitor requires, and minimal tuning. */
    public static Properties completeEmbeddedConfig(Properties applicationConfig) {
        Map<String, Object> config = new HashMap<>();
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        config.put(StreamsConfig.POLL_MS_CONFIG, 20);
        applicationConfig.stringPropertyNames().forEach(name -> config.put(name, applicationConfig.getProperty(name)));
        applicationConfig.forEach((name, value) -> config.put(name.toString(), value));
        for (String required : List.of(StreamsConfig.APPLICATION_ID_CONFIG, StreamsConfig.BOOTSTRAP_SERVERS_CONFIG)) {
            if (!config.containsKey(required)) {
                throw new UsageException("the Kafka Streams configuration lacks " + required);
            }
        }
        return requireExactlyOnce(config);
    }

    /** Returns a factory with the connection settings of {@code config}, without its serdes or interceptors. */
    public static KafkaClientFactory createClientFactory(Properties config) {
        Map<String, Object> connection = new HashMap<>();
        config.forEach((name, value) -> {
            if (CONNECTION_CONFIG.matcher(name.toString()).matches()) {
                connection.put(name.toString(), value);
            }
        });
        List<?> servers = (List<?>) ConfigDef.parseType(
                StreamsConfig.BOOTSTRAP_SERVERS_CONFIG,
                config.get(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG),
                ConfigDef.Type.LIST);
        return new KafkaClientFactory(
                servers.stream().map(Object::toString).collect(Collectors.joining(",")), connection);
    }

    private static Properties requireExactlyOnce(Map<String, Object> config) {
        requireConfig(
                config,
                StreamsConfig.PROCESSING_GUARANTEE_CONFIG,
                StreamsConfig.EXACTLY_ONCE_V2,
                "counts depend on it");
        requireConfig(
                config, ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest", "the clock waits for every unread record");
        Properties properties = new Properties();
        properties.putAll(config);
        return properties;
    }

    private static void requireConfig(Map<String, Object> config, String key, String value, String reason) {
        Object userValue = config.put(key, value);
        if (userValue != null && !userValue.equals(value)) {
            throw new UsageException("kafka." + key + " must be " + value + ", not " + userValue + ": " + reason);
        }
    }
}
