"""Groups a feed of documents into stories, and names each story."""
