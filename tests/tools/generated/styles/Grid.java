/** Arrays of all shapes, and variable arguments. */
class Grid {
    static int corner(int[][] rows) {
        if (rows == null || rows.length < 2 || rows[0] == null || rows[0].length == 0) return 0;
        return rows[0] == rows[1] ? ++rows[0][0] : -1;
    }

    static int count(Object... things) {
        if (things == null || things.length == 0) return 0;
        return things[0] == things ? -1 : things.length;
    }

    static boolean[] signs(double[] numbers) {
        if (numbers == null) return null;
        boolean[] signs = new boolean[numbers.length];
        for (int i = 0; i < signs.length; i++) signs[i] = numbers[i] < 0;
        return signs;
    }

    static void swap(String[] words, byte[] marks, char[] letters) {
        if (words == null || words.length < 2 || marks == null || marks.length == 0) return;
        String first = words[0];
        words[0] = words[1];
        words[1] = first;
        marks[0] = -1;
    }

    static long[][] table() {
        return new long[2][2];
    }

    static int[] large() {
        return new int[5000];
    }

    static int[][] wide() {
        return new int[900][20];
    }
}
