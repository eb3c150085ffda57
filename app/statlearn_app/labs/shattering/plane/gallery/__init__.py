"""Every labelling of the points, as a thumbnail with its proof."""
