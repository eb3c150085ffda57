"""The StatLearn desktop app. Its only public interface is the command line."""
