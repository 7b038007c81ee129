"""Each scene brings the chronicle to a state through the services, and yields its pages."""
